// The search box that opens the page, and the same box with the trace of one key.
import { useState } from 'react';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { formatMs, plural } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { revealWhole } from '../shared/reveal.js';
import { useBusy } from '../shared/runs.js';
import { Timeline } from '../shared/Timeline.jsx';
import { keep, useKeptKeystroke } from './recorder.js';
import { Search } from './Search.jsx';
import './keystroke.css';

/** @import { Keystroke } from './recorder.js' */

const WORDS = 'red lamp';

/** @param {{ keystroke: Keystroke | undefined, invitation: string }} props */
function Outcome({ keystroke, invitation }) {
  if (!keystroke) {
    return (
      <p className="result key-outcome">
        <small>{invitation}</small>
      </p>
    );
  }
  const { pressed, times, recording } = keystroke;
  const runs = recording.runs.filter(({ start }) => start < times.listed);
  const slices = runs.filter(({ id }) => id === runs.at(-1)?.id).length;
  const others = runs.length - slices;
  return (
    <output className="result key-outcome">
      Your letter showed after {formatMs(times.painted - pressed)}.{' '}
      <small>
        The list took {formatMs(times.listed - pressed)}, in{' '}
        {slices > 0 ? plural(slices, 'slice') : 'one go'}.
        {others > 0 && ` Other work on this page added ${plural(others, 'bar')}.`}
      </small>
    </output>
  );
}

function Opening() {
  const busy = useBusy();
  const [mended, setMended] = useState(false);
  const [last, setLast] = useState(/** @type {Keystroke | undefined} */ (undefined));

  /** @param {Keystroke} keystroke */
  function show(keystroke) {
    setLast(keystroke);
    if (mended) keep(keystroke);
  }

  function toggle() {
    setMended(!mended);
    setLast(undefined);
  }

  return (
    <Experiment label="A search box that sticks">
      <Search mended={mended} busy={busy} onKeystroke={show}>
        <Button className="switch" role="switch" aria-checked={mended} onClick={toggle}>
          <code>startTransition</code>
        </Button>
      </Search>
      <Outcome
        keystroke={last}
        invitation={`The switch is ${mended ? 'on' : 'off'}. Type to see how long a letter takes to show.`}
      />
    </Experiment>
  );
}

/** @param {import('react').MouseEvent<HTMLButtonElement>} event */
function typeNextLetter({ currentTarget: { form } }) {
  revealWhole(form);
  const input = /** @type {HTMLInputElement} */ (form?.querySelector('input'));
  const text = WORDS.slice(0, (input.value.length % WORDS.length) + 1);
  // React would take an assignment to `value` for its own, and ignore the event.
  input.setRangeText(text, 0, input.value.length, 'end');
  input.dispatchEvent(new InputEvent('input', { bubbles: true, data: text.slice(-1) }));
}

/** @param {{ keystroke: Keystroke }} props */
function Trace({ keystroke: { letter, pressed, times, recording } }) {
  return (
    <Timeline
      recording={recording}
      name="keystroke"
      extraRows={[
        { label: 'Key', marks: [{ start: pressed, end: times.typed, text: letter }] },
        { label: 'Frame', marks: [{ start: times.painted }] },
        { label: 'Commit', marks: [{ start: times.listed }] },
      ]}
    />
  );
}

function Closing() {
  const busy = useBusy();
  const keystroke = useKeptKeystroke();
  return (
    <Experiment label="The trace of one keystroke">
      <Search mended busy={busy} onKeystroke={keep}>
        <Button className="primary" onClick={typeNextLetter}>
          Type a letter for me
        </Button>
      </Search>
      <Outcome keystroke={keystroke} invitation="No key has been recorded yet." />
      <div className="key-trace">
        {keystroke ? (
          <Trace keystroke={keystroke} />
        ) : (
          <p className="placeholder">Type one letter, and its trace appears here.</p>
        )}
      </div>
    </Experiment>
  );
}

mount('search-box', <Opening />);
mount('keystroke', <Closing />);
