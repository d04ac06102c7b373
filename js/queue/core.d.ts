// The exports of src/wasm/core_exports.c. Their contracts are in src/scheduler/core.h.
import type { Engine } from '../shared/engine.js';

export interface Core {
  init(): void;
  timeout(priority: number): number;
  schedule(priority: number, now: number, delay: number): number;
  cancel(slot: number): number;
  pending(): number;
  beginSlice(now: number): number;
  next(now: number): number;
  putBack(): void;
  continues(): void;
  endSlice(): void;
  shouldYield(now: number): number;
  requestPaint(): void;
  promote(now: number): number;
  request(): number;
  requestFailed(): void;
  timerDelay(now: number): number;
  timerFired(): void;
  setSliceLength(length: number): void;
  setYieldWhenOverdue(yields: boolean): void;
  nextBatchSize(size: number, elapsed: number): number;
}

export function instantiate(): Engine<Core>;
