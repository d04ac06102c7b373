// The exports of src/wasm/inspect_exports.c, on top of the core's.
import type { Core } from '../../js/queue/core.js';
import type { Engine } from '../../js/shared/engine.js';

export interface Inspect extends Core {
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
  barePush(sortIndex: number): number;
  barePop(): number;
}

export function instantiate(): Engine<Inspect>;
