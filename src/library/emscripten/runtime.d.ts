// The names of Emscripten's linker and runtime that this folder uses, and its own shared types.

// While linking.
declare const LibraryManager: { library: object };
declare function mergeInto(library: object, additions: object): void;
/** 0 without stack switching, 1 for Asyncify and 2 for JSPI. */
declare const ASYNCIFY: 0 | 1 | 2;

// C's enumerators. The build puts their values, from the headers, in place of these names.
declare const SW_DONE: number;
declare const SW_CONTINUE: number;
declare const SW_FRESH_JOB: number;
declare const SW_PAUSED_JOB: number;
declare const SW_OUTCOME_FINISHED: number;
declare const SW_OUTCOME_FAILED: number;
declare const SW_PRIORITY_IMMEDIATE: number;
declare const SW_PRIORITY_USER_BLOCKING: number;
declare const SW_PRIORITY_NORMAL: number;
declare const SW_PRIORITY_LOW: number;
declare const SW_PRIORITY_IDLE: number;
declare const SW_STACK_RUNS: number;
declare const SW_STACK_PAUSED: number;
declare const SW_STACK_SLEEPS: number;

// In the program.
declare const ABORT: boolean;
declare const Asyncify: { handleSleep: SwSleep; handleAsync: SwSleep };
declare const HEAPU8: Uint8Array;
declare const HEAPU32: Uint32Array;
// biome-ignore lint/suspicious/noExplicitAny: the page gives it, and may give anything
declare const Module: { scheduler: Record<string, any> };
declare class ExitStatus {}
declare function abort(what: unknown): never;
declare function callUserCallback(callback: () => void): void;
declare function dynCall(signature: string, pointer: number, args: number[]): number;
declare const wasmTable: WebAssembly.Table;
declare function runtimeKeepalivePop(): void;
declare function runtimeKeepalivePush(): void;
declare function stackRestore(pointer: number): void;
declare function stackSave(): number;
declare function UTF8ToString(pointer: number): string;
declare function _asyncify_start_rewind(room: number): void;
declare function _asyncify_start_unwind(room: number): void;
declare function _asyncify_stop_rewind(): void;
declare function _asyncify_stop_unwind(): void;
declare namespace WebAssembly {
  function promising(exported: unknown): (address: number) => Promise<void>;
}

// In some builds only.
declare const runtimeExited: boolean | undefined;
declare const writeStackCookie: (() => void) | undefined;
declare const ___set_stack_limits: ((base: number, limit: number) => void) | undefined;

// Chosen by the value of ASYNCIFY.
declare const swSwitching: number;
declare function swSetSleep(sleep: SwSleep): SwSleep;
declare function swPause(stack: SwStack): unknown;
declare function swResume(stack: SwStack): boolean;

/** Emscripten's way to sleep. `start` calls `wake` under Asyncify, and gives a promise under JSPI. */
type SwSleep = (start: (wake: (result?: number) => void) => unknown) => unknown;

interface SwWait {
  cancel(): void;
}

interface SwPageWait extends SwWait {
  name: string;
  takeTurn(): number;
  task: { startTime: number } | null;
  job: object | null;
}

/** A stack grows down from `base` to `limit`. */
interface SwRegion {
  base: number;
  limit: number;
  pointer: number;
}

interface SwStack {
  // The arguments of sw_js_stack_open.
  address: number;
  size: number;
  guard: number;
  entry: number;
  onEvent: number;
  setLimits: number;
  scheduler: number;
  recover: number;

  own: SwRegion;
  outer: SwRegion;
  /** Set while C runs on this stack. */
  leave: (() => void) | null;
  asleep: boolean;

  // For Asyncify.
  started: boolean;
  rewinding: boolean;
  sleepResult: number;

  // For JSPI.
  late: boolean;
  running: boolean;
  resume: (() => void) | null;
}

/** The arguments of sw_js_export. */
interface SwExport {
  address: number;
  name: string;
  parameters: string;
  open: number;
  add: number;
  start: number;
  cancel: number;
}

interface SwCall {
  result: unknown;
  fulfil(value: unknown): void;
  fail(error: unknown): void;
}
