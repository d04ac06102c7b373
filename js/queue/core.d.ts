// The exports of src/wasm/core_exports.c. Their contracts are in src/scheduler/core.h.
import type { Engine } from '../shared/engine.js';

export interface Core {
  init(): void;
  timeout(priority: number): number;
  schedule(kind: number, priority: number, now: number, delay: number): number;
  cancel(slot: number): number;
  wake(slot: number, kind: number, now: number): number;
  setPriority(slot: number, priority: number): number;
  deadline(slot: number): number;
  pending(): number;
  beginSlice(now: number, isLast: boolean): number;
  next(ending: number, now: number): number;
  endSlice(): number;
  mayResume(now: number, priority: number, anotherGoes: boolean): number;
  kindToQueue(now: number): number;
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
  shouldYield(now: number): number;
  requestPaint(): void;
  promote(now: number): number;
  requestFailed(): void;
  timerDelay(now: number): number;
  timerFired(): number;
  sliceLength(): number;
  setSliceLength(length: number, afterInput: number): void;
  setYieldWhenOverdue(yields: boolean): void;
  request(): number;
  setKeepFrames(which: number): void;
  frameCame(began: number, now: number): void;
  wantsInput(): number;
  inputCame(isScroll: boolean, now: number): void;
  frameWait(): number;
  readyJobs(): number;
}

export function instantiate(): Engine<Core>;
