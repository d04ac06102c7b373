// Turns what the lanes module reports into frames: one thing that happened, and the state after it.

/** @import { LanesEvent, Verdict } from '../../js/lanes/inspect.js' */
/** @import { Happening } from './cases.js' */

/**
 * @typedef {object} TaskView
 * @property {number} id
 * @property {number} priority
 * @property {'queued' | 'running' | 'cancelled' | 'finished'} status
 */

/**
 * @typedef {object} Readings What the C code holds at one moment.
 * @property {number} time
 * @property {number} pending
 * @property {{ lane: number, task: number | null }} slot
 * @property {TaskView[]} tasks
 * @property {Record<string, { lanes: number, childLanes: number }>} nodes
 */

/** @typedef {'update' | 'microtask' | 'commit' | 'task'} Occasion When a decision is made. */

/**
 * @typedef {{ type: 'start' }
 *   | { type: 'update', cause: Happening, node: string, inTransition: boolean, lane: number }
 *   | { type: 'decision', occasion: Occasion, verdict: Verdict, lanes: number, cancelled: number | null, continues: boolean }
 *   | { type: 'render', sliced: boolean, applied: number, updates: number, discards: boolean }
 *   | { type: 'walk', resumed: boolean, yields: boolean }
 *   | { type: 'commit', lanes: number }} Moment
 */

/**
 * @typedef {Readings & {
 *   moment: Moment,
 *   rendering: number,
 *   visits: Record<string, 'render' | 'paused' | 'descend' | 'skip'>,
 *   commits: string[],
 * }} Frame
 */

/**
 * @param {() => Readings} read
 * @param {(node: object | null) => string} nameOf
 */
export function createFilm(read, nameOf) {
  /** @type {Frame[]} */
  const frames = [{ ...read(), moment: { type: 'start' }, rendering: 0, visits: {}, commits: [] }];
  const last = () => frames[frames.length - 1];
  let resumed = false;
  let visiting = '';
  /** The lane of each update that is not committed yet. @type {number[]} */
  let waiting = [];
  let applying = 0;

  /** @type {(moment: Moment, changes?: Partial<Frame>) => void} */
  function add(moment, changes) {
    frames.push({ ...last(), ...read(), moment, ...changes });
  }

  /**
   * All the visits of one slice share a frame.
   * @param {string} name
   * @param {Frame['visits'][string]} action
   */
  function walk(name, action) {
    visiting = name;
    const visits = { ...last().visits, [name]: action };
    const yields = action === 'paused';
    if (last().moment.type === 'walk') frames.pop();
    add({ type: 'walk', resumed, yields }, { visits });
  }

  /** @type {(event: LanesEvent & { type: 'decision' }, occasion: Occasion) => void} */
  function decide({ verdict, lanes, cancels }, occasion) {
    const { moment, slot } = last();
    // Each slice is followed by a microtask that decides again. It is shown if it changes anything.
    const repeats = moment.type === 'decision' && !cancels && ['keep', 'rest'].includes(verdict);
    if (repeats && (occasion === 'microtask' || verdict === 'rest')) return;
    const cancelled = cancels ? slot.task : null;
    const continues = verdict === 'keep' && occasion === 'task' && moment.type === 'walk';
    add({ type: 'decision', occasion, verdict, lanes, cancelled, continues });
  }

  /** @param {LanesEvent & { type: 'render' }} event */
  function render({ lanes, applied, sliced, resumed: goesOn }) {
    resumed = goesOn;
    if (resumed) return;
    const discards = last().rendering !== 0;
    const updates = waiting.filter((lane) => lane & applied).length;
    applying = applied;
    add({ type: 'render', sliced, applied, updates, discards }, { rendering: lanes, visits: {} });
  }

  /** @param {number} lanes */
  function commit(lanes) {
    const { visits, commits } = last();
    last().time = read().time;
    waiting = waiting.filter((lane) => !(lane & applying));
    const rendered = Object.keys(visits).filter((name) => visits[name] === 'render');
    add({ type: 'commit', lanes }, { rendering: 0, commits: [...commits, rendered.join(' and ')] });
  }

  return {
    frames,

    /** @type {(event: LanesEvent, occasion: Occasion) => void} */
    note(event, occasion) {
      if (event.type === 'decision') decide(event, occasion);
      else if (event.type === 'render') render(event);
      else if (event.type === 'visit') walk(nameOf(event.node), event.action);
      else if (event.type === 'yield') walk(visiting, 'paused');
      else if (event.type === 'commit') commit(event.lanes);
    },

    /** Brings a decision's frame up to date, once the decision has been carried out. */
    refresh() {
      const { slot, tasks } = read();
      if (last().moment.type === 'decision') Object.assign(last(), { slot, tasks });
    },

    /**
     * An update's frame comes before that of a decision made inside it, and has the earlier slot.
     * @param {() => Moment & { type: 'update' }} makeUpdate
     */
    update(makeUpdate) {
      const before = last();
      const place = frames.length;
      const { tasks } = read();
      const moment = makeUpdate();
      waiting.push(moment.lane);
      frames.splice(place, 0, { ...before, ...read(), slot: before.slot, tasks, moment });
    },
  };
}

/**
 * The position in `others` that shows the same moment. The two timings of a script differ only in
 * their decisions, so the other frames can be counted.
 * @param {Frame[]} frames
 * @param {number} position
 * @param {Frame[]} others
 */
export function samePlace(frames, position, others) {
  const landmarks = (/** @type {Frame[]} */ all) =>
    [...all.keys()].filter((index) => all[index].moment.type !== 'decision');
  const passed = landmarks(frames).filter((index) => index <= position);
  const decisionsSince = position - passed[passed.length - 1];
  const [same = others.length - 1, next = others.length] = landmarks(others).slice(
    passed.length - 1,
  );
  return Math.min(same + decisionsSince, next - 1);
}

/** The position of an event's first update. @param {Happening} happening @param {Frame[]} frames */
export const stepOf = (happening, frames) =>
  frames.findIndex(({ moment }) => moment.type === 'update' && moment.cause === happening);
