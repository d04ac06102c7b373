// What the benchmark's times mean, in words.

/** @import { Result } from './race.js' */

/** A smaller ratio than this may be noise. */
const NEAR_TIE = 1.1;

/** How many times as fast as `scheduler` Slicewise was. @param {Result} result */
const speedOf = ({ costs: [peer, slicewise] }) => peer.cost / slicewise.cost;

/** @param {number} speed */
const isFaster = (speed) => speed >= NEAR_TIE;
/** @param {number} speed */
const isSlower = (speed) => 1 / speed >= NEAR_TIE;

/** @param {number} speed */
function inWords(speed) {
  if (isFaster(speed)) return `Slicewise is ${speed.toFixed(1)} times as fast`;
  if (isSlower(speed)) return `Slicewise is ${(1 / speed).toFixed(1)} times as slow`;
  return 'the two are about the same';
}

/** @param {Result} result */
export const verdict = (result) => inWords(speedOf(result));

/** By the geometric mean, in which twice as fast and twice as slow cancel. @param {Result[]} results */
export function overallVerdict(results) {
  const speeds = results.map(speedOf);
  const mean = speeds.reduce((product, speed) => product * speed) ** (1 / speeds.length);
  const faster = speeds.filter(isFaster).length;
  const slower = speeds.filter(isSlower).length;
  const tied = speeds.length - faster - slower;
  return {
    headline: `Overall, ${inWords(mean)}.`,
    tally: `Of ${speeds.length} tests, Slicewise won ${faster}, tied ${tied} and lost ${slower}.`,
  };
}

/** Empty unless a scheduler took less time than the floor. @param {Result} result */
export function floorRemark({ costs: [peer, slicewise, floor] }) {
  const below = [slicewise, peer].filter(({ cost }) => floor && cost < floor.cost);
  if (below.length === 0) return '';
  const names = below.map(({ side }) => side).join(' and ');
  return (
    `${names} beat the floor here. The floor does less work, so this shows how much timings ` +
    'vary with the machine’s load and the browser’s optimiser.'
  );
}
