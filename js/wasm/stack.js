// Runs an instance's code on a stack of its own, and pauses that stack when the slice is used up.
import { queue } from '../queue/page.js';
import { yieldIfNeeded } from '../tasks/yield.js';
import { isExportedFunction } from './exported.js';
import { createHook, INTERRUPT, jspi } from './hook.js';

/** Makes reading the clock cheap even in the tightest loop. The core picks less for slow passes. */
const LONGEST_COUNTDOWN = 16384;

/** For an export that is called directly, and so cannot pause. */
const IDLE_COUNTDOWN = 2 ** 30;

const TRY_TO_PAUSE = 0;
const TRAP = 0;

export class Stack {
  constructor() {
    /** 'due' means running, with a pause due. @type {'idle' | 'running' | 'due' | 'paused'} */
    this.state = 'idle';
    /** Once it is set, the code traps where it would go on from a pause. */
    this.stop = /** @type {{ error: unknown } | undefined} */ (undefined);
    /** @type {import('../tasks/types.js').YieldOptions} */
    this.options = {};
    /** The turn that has been asked for. A pause that the engine refuses leaves it for the next. */
    this.turn = /** @type {Promise<void> | undefined} */ (undefined);
    this.countdown = 1;
    this.countingSince = 0;
    /** How many of the module's imports are running. Code below them cannot pause. */
    this.openImports = 0;
    /** Makes the module call the hook at its next check. */
    this.interrupt = () => {};
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {WebAssembly.Imports | undefined} imports
   */
  async instantiate(module, imports) {
    const instance = await WebAssembly.instantiate(module, this.watchImports(module, imports));
    const interrupt = /** @type {Function} */ (instance.exports[INTERRUPT]);
    const hook = createHook({
      nextCountdown: () => this.nextCountdown(),
      pause: () => this.pause(),
      afterPause: () => this.afterPause(),
    });
    this.interrupt = () => interrupt(hook);
    return instance;
  }

  /**
   * What is missing stays missing, for the engine to report.
   * @param {WebAssembly.Module} module
   * @param {WebAssembly.Imports | undefined} imports
   */
  watchImports(module, imports) {
    if (Object(imports) !== imports) return imports;
    /** @type {Record<string, any>} */
    const watched = Object.create(null);
    for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
      const given = imports?.[from];
      if (!given) continue;
      const value = given[name];
      const isJavaScript =
        kind === 'function' && typeof value === 'function' && !isExportedFunction(value);
      if (!watched[from]) watched[from] = Object.create(null);
      watched[from][name] = isJavaScript ? this.watch(value) : value;
    }
    return watched;
  }

  /** A pause that falls due below an import is made as soon as that returns. @param {Function} work */
  watch(work) {
    return (/** @type {unknown[]} */ ...args) => {
      this.openImports++;
      try {
        return work(...args);
      } finally {
        if (--this.openImports === 0 && this.state === 'due') this.interrupt();
      }
    };
  }

  /**
   * @param {Function} exported
   * @param {unknown[]} args
   * @param {import('../tasks/types.js').YieldOptions} options
   */
  async run(exported, args, options) {
    this.options = options;
    this.startCounting();
    this.interrupt();
    try {
      return await jspi().promising(exported)(...args);
    } catch (error) {
      throw this.stop ? this.stop.error : error;
    } finally {
      this.state = 'idle';
      this.options = {};
      this.turn = undefined;
    }
  }

  /**
   * Stops the code, unless it has ended, and tells whether it had to be stopped.
   * @param {unknown} error
   */
  stopWith(error) {
    if (this.state !== 'idle' && !this.stop) this.stop = { error };
    if (this.stop) this.interrupt();
    return !!this.stop;
  }

  startCounting() {
    this.state = 'running';
    this.countdown = 1;
    this.countingSince = queue.now();
  }

  nextCountdown() {
    if (this.state === 'running') {
      const time = queue.now();
      const longest = this.options.maxBatch ?? LONGEST_COUNTDOWN;
      this.countdown = queue.batchSize(this.countdown, longest, time - this.countingSince);
      this.countingSince = time;
      const mustPause = queue.shouldYield(time) || this.stop || this.options.signal?.aborted;
      if (!mustPause) return this.countdown;
      this.state = 'due';
    }
    if (this.state !== 'due') return IDLE_COUNTDOWN;
    return this.openImports > 0 ? LONGEST_COUNTDOWN : TRY_TO_PAUSE;
  }

  /** The engine must wait for the very promise of `yieldIfNeeded`, so that the code has the turn. */
  pause() {
    this.state = 'paused';
    if (this.turn) return this.turn;
    const turn = yieldIfNeeded(this.options);
    const clearTurn = () => {
      if (this.turn === turn) this.turn = undefined;
    };
    turn.then(clearTurn, (error) => {
      if (this.turn === turn) this.stopWith(error);
      clearTurn();
    });
    this.turn = turn;
    return turn;
  }

  afterPause() {
    // An engine may refuse before or after it has called `pause`.
    const wasRefused = this.state === 'due' || this.turn !== undefined;
    if (wasRefused) {
      this.state = 'due';
      return LONGEST_COUNTDOWN;
    }
    if (this.stop) return TRAP;
    this.startCounting();
    return this.countdown;
  }
}
