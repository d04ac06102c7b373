// The names of Emscripten's linker and runtime that this folder uses, and its own shared types.

// While linking.
// biome-ignore lint/suspicious/noExplicitAny: it holds functions, values and lists of names
declare const LibraryManager: { library: Record<string, any> };
/** 0 without stack switching, 1 for Asyncify and 2 for JSPI. */
declare const ASYNCIFY: 0 | 1 | 2;
declare const WASMFS: number;
/** Among others, what the wasm imports. */
declare const DEFAULT_LIBRARY_FUNCS_TO_INCLUDE: string[];

// Written by src/cmake/join-js-library.mjs.
/** The top-level declarations of this folder's files, but for link.js. */
declare const swDeclared: Record<string, unknown>;
/** The names that this file declares. */
declare const swRuntimeNames: string[];
/** The exports of the package's files that the library shares. */
declare const swShared: typeof import('../../../js/shared/arguments.js') &
  typeof import('../../../js/tasks/priorities.js') &
  typeof import('../../../js/tasks/signals.js');
declare const swPageEvents: typeof import('../../../js/queue/page-events.js');

// C's enumerators. The build puts their values, from the headers, in place of these names.
declare const SW_DONE: number;
declare const SW_CONTINUE: number;
declare const SW_FRESH_JOB: number;
declare const SW_PAUSED_JOB: number;
declare const SW_PROGRESS_INTERVAL_MS: number;
declare const SW_OUTCOME_FINISHED: number;
declare const SW_OUTCOME_FAILED: number;
declare const SW_PRIORITY_IMMEDIATE: number;
declare const SW_PRIORITY_USER_BLOCKING: number;
declare const SW_PRIORITY_NORMAL: number;
declare const SW_PRIORITY_LOW: number;
declare const SW_PRIORITY_IDLE: number;
declare const SW_AWAIT_VALUE: number;
declare const SW_AWAIT_REJECTED: number;
declare const SW_STACK_RUNS: number;
declare const SW_STACK_PAUSED: number;
declare const SW_STACK_SLEEPS: number;

// In the program.
declare const ABORT: boolean;
declare const Asyncify: { handleSleep: SwSleep; handleAsync: SwSleep; exportCallStack: string[] };
declare const FS: {
  getStream(file: number): { node: { mount: { type: { syncfs?: unknown } } } } | undefined;
};
declare const HEAPU8: Uint8Array;
declare const HEAPU32: Uint32Array;
// biome-ignore lint/suspicious/noExplicitAny: the page gives it, and may give anything
declare const Module: Record<string, any>;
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
declare const wasmExports: Record<string, unknown> | undefined;
declare let exceptionCaught: unknown[];
declare let exceptionLast: unknown;
declare let uncaughtExceptionCount: number;
declare function swAbortOutOfMemory(size: number): never;
declare function swAbortStackOverflow(pointer: number): never;
declare function swDynCall(signature: string, pointer: number, args: number[]): number;
declare const runtimeExited: boolean | undefined;
declare const writeStackCookie: (() => void) | undefined;
declare const ___set_stack_limits: ((base: number, limit: number) => void) | undefined;

/** Emscripten's way to sleep. `start` calls `wake` under Asyncify, and gives a promise under JSPI. */
type SwSleep = (
  start: (wake?: (result?: number) => void, fail?: (error: unknown) => void) => unknown,
) => unknown;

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

/** Why a job stops under JSPI. */
interface SwStop {
  /** An sw_stack_event. */
  event: number;
  resume: (() => void) | null;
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
  currentTask: number;

  own: SwRegion;
  outer: SwRegion;
  /** Set while C runs on this stack. */
  leave: (() => void) | null;
  /** The job's own, or the thread's while C runs on this stack. */
  exceptions: { caught: unknown[]; uncaught: number; last: unknown };

  // For Asyncify.
  started: boolean;
  asleep: boolean;
  unwinding: boolean;
  rewinding: boolean;
  /** How many calls from JavaScript to C were open when the turn began. */
  outerCalls: number;
  /** How many calls of `dynCall` are open on this stack. */
  dynCalls: number;
  /** Gives the result of the sleep, or throws its error. */
  endSleep: (() => unknown) | null;

  /** For JSPI. Null while the job runs. */
  stop: SwStop | null;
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
  setPriority: number;
}

interface SwOptions {
  /** An sw_priority. */
  level: number;
  abortSignal: AbortSignal | undefined;
  followsSignal: boolean;
  traceName: string | undefined;
  progressListener: ((done: number, total?: number) => void) | undefined;
  dataListener: ((data: unknown) => void) | undefined;
  awaitable: Record<string, (...values: unknown[]) => unknown>;
}

interface SwCall {
  address: number;
  exported: SwExport;
  options: SwOptions;
  result: unknown;
  /** The report that `onProgress` has not been given yet. */
  progress: { timer: ReturnType<typeof setTimeout>; values: unknown[] } | null;
  /** For the next await. */
  awaitArguments: unknown[];
  /** Of the signal that an awaited function was given, until its promise settles. */
  awaiting: AbortController | null;
  fulfil(): void;
  fail(error: unknown): void;
}

/** Gives the call at `address` a value of C's. */
type SwTakesValue = (
  address: number,
  kind: number,
  number: number,
  from: number,
  size: number,
) => void;
