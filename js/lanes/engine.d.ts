// The exports of src/wasm/lanes.c. Their contracts are in the headers of src/lanes.
import type { Engine } from '../shared/engine.js';

export interface LanesCore {
  init(reportsVisits: boolean): void;

  nextLanes(
    pending: number,
    suspended: number,
    pinged: number,
    warm: number,
    rendering: number,
  ): number;
  chooseLane(scope: number, event: number, priority: number): number;

  createRoot(timing: number): number;
  freeRoot(root: number): void;
  top(root: number): number;
  addNode(parent: number): number;
  removeNode(root: number, node: number): void;
  nextNode(node: number, within: number): number;
  update(root: number, node: number, lane: number): number;
  ping(root: number, lanes: number): void;

  beginTask(root: number, overdue: boolean): number;
  beginPass(eager: boolean): number;
  beginFlush(): number;
  next(): number;
  nextFollowUp(): number;
  stepFailed(step: number): void;
  stepRoot(): number;
  stepNode(): number;
  pause(): void;
  report(outcome: number): void;

  renderLanes(): number;
  appliedLanes(): number;
  renderIsSliced(): number;

  decide(now: number): number;
  decidedLanes(): number;

  pendingLanes(root: number): number;
  expiredLanes(root: number): number;
  slotLane(root: number): number;
  slotIsFull(root: number): number;
  nodeLanes(node: number): number;
  childLanes(node: number): number;
}

export function instantiate(): Engine<LanesCore>;
