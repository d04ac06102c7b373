import { TREE } from './cases.js';
import { LaneTags } from './RootState.jsx';

/** @import { Frame } from './frames.js' */

const WORDS = {
  render: 'rendered',
  paused: 'part done',
  descend: 'went below',
  skip: 'skipped',
  unseen: 'not visited',
};

/** @type {(name: string) => string | undefined} */
const parentOf = (name) => TREE.find((node) => node.name === name)?.parent;

/** @type {(name: string | undefined) => string[]} From the node up to a child of the top. */
const pathOf = (name) => (name && parentOf(name) ? [name, ...pathOf(parentOf(name))] : []);

/** @param {string} name */
const isLastChild = (name) =>
  TREE.findLast(({ parent }) => parent === parentOf(name))?.name === name;

/** @param {{ name: string }} props */
function Branches({ name }) {
  return pathOf(name)
    .toReversed()
    .map((step) => <i key={step} data-own={step === name} data-last={isLastChild(step)} />);
}

/** @param {{ frame: Frame }} props */
export function FiberTree({ frame: { nodes, visits } }) {
  /** @param {string} name */
  function visitOf(name) {
    const isCutOff = pathOf(parentOf(name)).some((above) => visits[above] === 'skip');
    return isCutOff ? 'unseen' : visits[name];
  }

  return (
    <table className="fiber-tree">
      <thead>
        <tr>
          <th scope="col">Fiber</th>
          <th scope="col">lanes</th>
          <th scope="col">childLanes</th>
          <th scope="col">Latest walk</th>
        </tr>
      </thead>
      <tbody>
        {TREE.map(({ name }) => (
          <tr key={name} data-visit={visitOf(name)}>
            <th scope="row">
              <Branches name={name} />
              <span style={{ marginLeft: `${pathOf(name).length}em` }}>{name}</span>
            </th>
            <td>
              <LaneTags set={nodes[name].lanes} />
            </td>
            <td>
              <LaneTags set={nodes[name].childLanes} />
            </td>
            <td>{WORDS[visitOf(name)]}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
