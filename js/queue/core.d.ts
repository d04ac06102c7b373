// The exports of src/wasm/core_exports.c. Their contracts are in src/scheduler/core.h.
import type * as C from '#constants';
import type { Engine } from '../shared/engine.js';

export interface Core {
  [C.SW_CALL_INIT](): void;
  [C.SW_CALL_TIMEOUT](priority: number): number;
  [C.SW_CALL_SCHEDULE](kind: number, priority: number, now: number, delay: number): number;
  [C.SW_CALL_CANCEL](slot: number): number;
  [C.SW_CALL_WAKE](slot: number, kind: number, now: number): number;
  [C.SW_CALL_SET_PRIORITY](slot: number, priority: number): number;
  [C.SW_CALL_DEADLINE](slot: number): number;
  [C.SW_CALL_PENDING](): number;
  [C.SW_CALL_BEGIN_SLICE](now: number): number;
  [C.SW_CALL_NEXT](ending: number, now: number): number;
  [C.SW_CALL_END_SLICE](): number;
  [C.SW_CALL_RESUMPTION](now: number, anotherGoes: boolean): number;
  [C.SW_CALL_NEXT_BATCH](size: number, most: number, start: number, now: number): number;
  [C.SW_CALL_SHOULD_YIELD](now: number): number;
  [C.SW_CALL_REQUEST_PAINT](): void;
  [C.SW_CALL_PROMOTE](now: number): number;
  [C.SW_CALL_REQUEST_FAILED](): void;
  [C.SW_CALL_TIMER_DELAY](now: number): number;
  [C.SW_CALL_TIMER_FIRED](): number;
  [C.SW_CALL_SET_SLICE_LENGTH](length: number): void;
  [C.SW_CALL_SET_YIELD_WHEN_OVERDUE](yields: boolean): void;
}

export function instantiate(): Engine<Core>;
