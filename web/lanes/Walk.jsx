import { useState } from 'react';
import { Choices } from '../shared/Choices.jsx';
import { Experiment } from '../shared/Experiment.jsx';
import { Explanation } from '../shared/Explanation.jsx';
import { describeWalk } from './captions.js';
import { CASES } from './cases.js';
import { FiberTree } from './FiberTree.jsx';
import { nameLanes } from './lane-names.js';
import { perform } from './perform.js';

const { frames } = perform(CASES[0].script, 'react-19');
const firstRender = frames.findIndex(({ moment }) => moment.type === 'render');
const finishedWalks = frames.filter(({ moment }) => moment.type === 'walk' && !moment.yields);

const VIEWS = [
  {
    name: 'Before',
    frame: frames[firstRender - 1],
    text: 'Each update has marked the lanes of its own fiber, and the childLanes of every fiber above.',
  },
  ...finishedWalks.map((frame, index) => ({
    name: `Render ${index + 1}`,
    frame,
    text: `This render is for ${nameLanes(frame.rendering)}. ${describeWalk(frame)}`,
  })),
];

/** The tree with two updates in it, and the way that each of their renders takes. */
export function Walk() {
  const [view, setView] = useState(VIEWS[0]);
  return (
    <Experiment label="The walk of the tree">
      <Choices label="Moment" choices={VIEWS} chosen={view} onChoose={setView} />
      <FiberTree frame={view.frame} />
      <Explanation aria-live="polite">{view.text}</Explanation>
    </Experiment>
  );
}
