// The search box that opens the page, and the same box with the trace of one key.
import { useState } from 'react';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { formatMs, plural } from '../shared/format.js';
import { typeLetter } from '../shared/key-press.js';
import { mount } from '../shared/mount.jsx';
import { revealWhole } from '../shared/reveal.js';
import { useBusy } from '../shared/runs.js';
import { Timeline } from '../shared/Timeline.jsx';
import { PRODUCTS } from '../transitions/products.js';
import { keep, useKeptKeystroke } from './recorder.js';
import { Search } from './Search.jsx';
import './keystroke.css';

/** @import { Keystroke } from './recorder.js' */

/** What “Type a letter for me” spells out: the first of these that begins with the box's text. */
const WORDS = ['red lamp', ...PRODUCTS];

/** The list's own time, without the wait behind earlier keys. @param {Keystroke} keystroke */
function listWork({ began, times, recording }) {
  const slices = recording.runs.filter(({ name }) => name === 'list');
  if (slices.length === 0) return `${formatMs(times.listed - began)} of work, in one go`;
  const work = slices.reduce((sum, { start, end }) => sum + end - start, 0);
  return `${formatMs(work)} of work, in ${plural(slices.length, 'slice')}`;
}

/** @param {{ keystroke: Keystroke | undefined, invitation: string }} props */
function Outcome({ keystroke, invitation }) {
  if (!keystroke) {
    return (
      <p className="result key-outcome">
        <small>{invitation}</small>
      </p>
    );
  }
  return (
    <output className="result key-outcome">
      Your letter showed after {formatMs(keystroke.times.painted - keystroke.pressed)}.{' '}
      <small>The list took {listWork(keystroke)}.</small>
    </output>
  );
}

function Opening() {
  const busy = useBusy();
  const [mended, setMended] = useState(false);
  // A key can end after the switch has been turned, so its result says how the switch stood.
  const [last, setLast] = useState({
    mended,
    keystroke: /** @type {Keystroke | undefined} */ (undefined),
  });

  /** @param {Keystroke} keystroke */
  function show(keystroke) {
    setLast({ mended, keystroke });
    if (mended) keep(keystroke);
  }

  function toggle() {
    setMended(!mended);
    setLast({ mended, keystroke: undefined });
  }

  return (
    <Experiment label="A search box that sticks">
      <Search mended={mended} busy={busy} onKeystroke={show}>
        <Button className="switch" role="switch" aria-checked={mended} onClick={toggle}>
          <code>startTransition</code>
        </Button>
      </Search>
      <Outcome
        keystroke={last.mended === mended ? last.keystroke : undefined}
        invitation={`The switch is ${mended ? 'on' : 'off'}. Type to see how long a letter takes to show.`}
      />
    </Experiment>
  );
}

/** @param {import('react').MouseEvent<HTMLButtonElement>} event */
function typeNextLetter({ currentTarget: { form } }) {
  revealWhole(form);
  const input = /** @type {HTMLInputElement} */ (form?.querySelector('input'));
  const words = WORDS.find((each) => each.startsWith(input.value.toLowerCase()));
  // Where no product goes on, a space leaves the matches as they are.
  typeLetter(input, words?.[input.value.length] ?? ' ');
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
