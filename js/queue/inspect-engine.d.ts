// The exports of src/wasm/inspect_exports.c, on top of the core's.

import type { Engine } from '../shared/engine.js';
import type { Core } from './core.js';

export interface Inspect extends Core {
  openSlice(now: number): void;
  step(now: number): number;
  continues(): void;
  closeSlice(): void;
  forgetTimer(): void;
  cellCount(heap: number): number;
  cellId(heap: number, position: number): number;
  cellSortIndex(heap: number, position: number): number;
  cellPriority(heap: number, position: number): number;
  cellCancelled(heap: number, position: number): number;
  clearSwaps(): void;
  swapCount(): number;
  swapHeap(index: number): number;
  swapCells(index: number): number;
  swapFrom(index: number): number;
  swapTo(index: number): number;
  bareClear(): void;
  barePush(sortIndex: number): number;
  barePop(): number;
}

export function instantiate(): Engine<Inspect>;
