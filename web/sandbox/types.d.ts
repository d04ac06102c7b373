// What passes between the page and the worker that runs the reader's code.
import type { Recording } from 'slicewise/trace';

/** Something that went wrong, and its line in the reader's code if that is known. */
export interface Problem {
  text: string;
  line?: number;
}

export interface LogLine extends Problem {
  time: number;
  isError: boolean;
}

export interface Span {
  start: number;
  end: number;
}

/** What happened on the virtual clock. */
export interface History {
  recording: Recording;
  /** The script itself, and the reader's timers and messages. */
  hostTasks: (Span & { text: string })[];
  microtasks: Span[];
  end: number;
  longestBlock: number;
}

/** The outcome of an exercise's check. */
export interface Verdict {
  passed: boolean;
  text: string;
  /** The smallest input on which the two differ, and what each gave. */
  rows: { label: string; text: string }[];
  recording?: Recording;
}

export interface Report {
  log: LogLine[];
  /** How many lines did not fit in the log. */
  omitted: number;
  /** Why the code did not reach its end. */
  problem?: Problem;
  history?: History;
  verdict?: Verdict;
}

/** What compile.js makes the reader's code call. */
export interface Hooks {
  round(line: number): void;
  call(line: number): void;
  thrown(line: number, value: unknown): unknown;
  load(entry: string, name?: string): unknown;
}

/** It resolves to the function that an exercise asks for. */
export type Program = (hooks: Hooks) => Promise<unknown>;
