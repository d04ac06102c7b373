// The exports of src/wasm/core_exports.c. Their contracts are in src/scheduler/core.h.
import type { Engine } from '../shared/engine.js';

/** What the entries may ask the core. The core never answers these with a request to the host. */
export interface Questions {
  /** How long the slice lasts for the work that runs, or ran last. */
  sliceLength(): number;
  /** Not 0 if a job is ready, or other work that keeps frames. */
  hasLongWork(): number;
  /** How many tasks are delayed, ready or running. */
  pending(): number;
  /** The time from a task's start to its deadline. */
  timeout(priority: number): number;
  /** The deadline of a ready or running task. */
  deadline(slot: number): number;
  /** Not 0 once the slice is used up. */
  shouldYield(now: number): number;
  /** Not 0 if async code may go on at once. */
  mayResume(now: number, priority: number, anotherGoes: boolean): number;
  /** As which kind of job to queue async code that may not. */
  kindToQueue(now: number): number;
  /** The sizes of a loop's batches: see src/scheduler/pace.h. */
  batchSize(size: number, most: number, elapsed: number): number;
  batchLimit(most: number, work: number): number;
  rangeSize(
    size: number,
    elapsed: number,
    otherSize: number,
    otherElapsed: number,
    most: number,
    work: number,
    now: number,
  ): number;
}

export interface Core extends Questions {
  init(): void;
  schedule(kind: number, priority: number, now: number, delay: number): number;
  cancel(slot: number): number;
  wake(slot: number, kind: number, now: number): number;
  setPriority(slot: number, priority: number): number;
  beginSlice(now: number, isLast: boolean): number;
  next(ending: number, now: number): number;
  endSlice(): number;
  requestPaint(): void;
  promote(now: number): number;
  requestFailed(): void;
  timerDelay(now: number): number;
  timerFired(): number;
  setSliceLength(length: number, afterInput: number): void;
  setYieldWhenOverdue(yields: boolean): void;
  request(): number;
  setKeepFrames(which: number): void;
  frameCame(began: number, now: number): void;
  inputCame(isScroll: boolean, now: number): void;
  frameWait(): number;
}

export function instantiate(): Engine<Core>;
