import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { DraftButtons } from '../editor/DraftButtons.jsx';
import { useDraft } from '../editor/drafts.js';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { expectResult } from '../shared/reveal.js';
import { Help } from './Help.jsx';
import { PLACES, placeOf, UPDATES } from './updates.js';

const UNSORTED = '-';

/** @param {number} right @param {number} unsorted */
function summary(right, unsorted) {
  if (right === UPDATES.length) return 'Slicewise renders each update where you put it.';
  const left = unsorted > 0 ? `, and ${unsorted} still to sort` : '';
  return `You have ${right} of ${UPDATES.length} in the right place${left}.`;
}

/** A draft has one character for each update: the index of its place. @param {string[]} places */
const asDraft = (places) =>
  places.map((place) => (place ? PLACES.indexOf(place) : UNSORTED)).join('');

export function SortUpdates() {
  const frame = useRef(/** @type {HTMLFormElement | null} */ (null));
  const draft = useDraft('exercise/updates', UNSORTED.repeat(UPDATES.length));
  const guesses = UPDATES.map((_, index) => PLACES[Number(draft.code[index])]);
  const [checked, setChecked] = useState(
    /** @type {{ guesses: string[], answers: string[] } | undefined} */ (undefined),
  );

  /** @param {boolean} solve */
  function check(solve) {
    const answers = checked?.answers ?? UPDATES.map(placeOf);
    const reveal = expectResult(/** @type {HTMLFormElement} */ (frame.current));
    if (solve) draft.replace(asDraft(answers));
    flushSync(() => setChecked({ guesses: solve ? answers : guesses, answers }));
    reveal();
  }

  const upToDate = checked?.guesses.every((guess, index) => guess === guesses[index]);
  const right = guesses.filter((guess, index) => guess === checked?.answers[index]).length;
  const passed = right === UPDATES.length;

  return (
    <Experiment ref={frame} label="Exercise: sort the updates">
      <ol className="updates">
        {UPDATES.map(({ where, why }, index) => {
          const guess = guesses[index];
          const judged = guess && guess === checked?.guesses[index];
          const isRight = guess === checked?.answers[index];
          return (
            <li key={where}>
              <label htmlFor={`update-${index}`}>State is set {where}</label>
              <select
                id={`update-${index}`}
                value={guess ?? ''}
                onChange={(event) => draft.edit(asDraft(guesses.with(index, event.target.value)))}
              >
                <option value="">Choose…</option>
                {PLACES.map((place) => (
                  <option key={place}>{place}</option>
                ))}
              </select>
              {judged && (
                <p className="note verdict" data-passed={isRight}>
                  {isRight ? `Right. ${why}` : 'Not yet. This update is rendered elsewhere.'}
                </p>
              )}
            </li>
          );
        })}
      </ol>
      <div className="controls">
        <Button className="primary" onClick={() => check(false)}>
          Check
        </Button>
        <DraftButtons draft={draft} noun="answers" />
      </div>
      <output className={upToDate ? 'result verdict' : 'no-result'} data-passed={passed}>
        {upToDate && (
          <>
            {passed ? 'Right.' : 'Not yet.'}{' '}
            <small>{summary(right, guesses.filter((guess) => !guess).length)}</small>
          </>
        )}
      </output>
      <Help
        hint={
          <p>
            First ask whether the update is inside <code>startTransition</code>. If it is not, ask
            which event is being handled at that very moment: a discrete event, which happens once
            for each action of the user, a continuous event, which comes in a stream, or neither.
          </p>
        }
      >
        <p>
          A discrete event renders in a microtask, and a continuous event in a UserBlocking task.
          The other updates get a Normal task, and only the transition is sliced.
        </p>
        <Button className="small" onClick={() => check(true)}>
          Sort them for me
        </Button>
      </Help>
    </Experiment>
  );
}
