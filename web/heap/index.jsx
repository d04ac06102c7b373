import { useMemo, useRef, useState } from 'react';
import { Choices } from '../shared/Choices.jsx';
import { CSource } from '../shared/CSource.jsx';
import { Experiment } from '../shared/Experiment.jsx';
import { mount } from '../shared/mount.jsx';
import { usePlayback } from '../shared/playback.js';
import { Stepper } from '../shared/Stepper.jsx';
import { HeapArray, HeapTree } from './HeapPicture.jsx';
import { Actions, Queues, Runs } from './OwnHeap.jsx';
import { PRESETS } from './presets.js';
import { framesOf } from './sandbox.js';
import './heap.css';

const FRAME_MS = 1300;
const OWN = { name: 'Your own tasks' };

/** @typedef {import('./sandbox.js').Action} Action */

/** @param {{ scene: import('./frames.js').Scene }} props */
function BareHeap({ scene: { cells, moving } }) {
  return (
    <>
      <div className="bare-heap">
        <HeapTree cells={cells} moving={moving} leastRows={3} />
      </div>
      <div>
        <p className="label">The same heap, as an array</p>
        <HeapArray cells={cells} moving={moving} />
      </div>
    </>
  );
}

function Heap() {
  const figure = useRef(null);
  const [choice, setChoice] = useState(OWN);
  const [actions, setActions] = useState(/** @type {Action[]} */ ([]));
  const history = useMemo(() => framesOf(actions), [actions]);
  const presetFrames = useMemo(() => PRESETS.find((each) => each === choice)?.play(), [choice]);
  const frames = presetFrames ?? history;
  const playback = usePlayback(figure, frames.length, FRAME_MS);
  const frame = frames[playback.position];
  const own = presetFrames ? null : history[playback.position];

  /** @param {{ name: string }} next */
  function choose(next) {
    setChoice(next);
    playback.seek(next === OWN ? history.length - 1 : 0);
  }

  /** An action follows the one on the screen, and takes the place of any later ones. @param {Action} action */
  function act(action) {
    const { begun } = history[playback.position];
    setActions([...actions.slice(0, begun), action]);
    playback.play(history.filter((each) => each.begun <= begun).length);
  }

  function startOver() {
    setActions([]);
    playback.seek(0);
  }

  return (
    <Experiment ref={figure} label="The heap">
      <Choices label="Case" choices={[OWN, ...PRESETS]} chosen={choice} onChoose={choose} />
      {own && <Actions onAct={act} onStartOver={startOver} />}
      <Stepper
        playback={playback}
        captions={frames.map(({ caption }) => caption)}
        time={own?.time}
        aboveCaption={<output className="result">{frame.headline}</output>}
      >
        {own ? (
          <Queues frame={own} onCancel={(id) => act((sandbox) => sandbox.cancel(id))} />
        ) : (
          <BareHeap key={choice.name} scene={frame} />
        )}
        <CSource excerpts={frame.source} summary="The C behind this move" followsSteps />
        {own && <Runs frame={own} />}
      </Stepper>
    </Experiment>
  );
}

mount('heap', <Heap />);
