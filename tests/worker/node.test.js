// On Node's threads, what tests/node has no time for.
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { play, scenarios, slowScenarios } from '../support/worker/scenarios.js';

const start = (file) => new Worker(new URL(`../support/worker/${file}`, import.meta.url));

for (const [name, scenario] of Object.entries({ ...scenarios, ...slowScenarios })) {
  test(name, () => play(scenario, start, 24));
}
