// Runs in the page: many calls, and instances that end by an abort or by a trap.
import { configure } from 'slicewise/tasks';
import { instantiate } from 'slicewise/wasm';

async function spoilInstance(module, aborts, note) {
  const controller = new AbortController();
  function visit(visits) {
    if (visits === 0) throw 'thrown';
    // A microtask runs only once the code is paused.
    if (visits === 1) queueMicrotask(() => controller.abort('stopped'));
    return 1;
  }
  const { instance, call } = await instantiate(module, { env: { visit } });
  const calls = Array.from({ length: 10 }, () => call('sum', [3]));
  calls.push(call('visit', [0]));
  calls.push(call(aborts ? 'visitUntilZero' : 'trap', [], { signal: controller.signal }));
  calls.push(call('sum', [3]));
  await Promise.all(calls.map((each) => each.then(note, (error) => note(error.name ?? error))));
  return new WeakRef(instance.exports.memory);
}

/** A stack that stayed suspended would keep its instance's memory alive. */
export async function soak(instances) {
  const { module } = await instantiate(fetch('subject.wasm'), { env: { visit() {} } });
  const outcomes = {};
  const note = (outcome) => (outcomes[outcome] = (outcomes[outcome] ?? 0) + 1);
  const memories = [];
  configure({ sliceLength: 1 });
  while (memories.length < instances) {
    memories.push(await spoilInstance(module, memories.length % 2, note));
  }
  configure({ sliceLength: 5 });
  for (let round = 0; round < 3; round++) await gc({ type: 'major', execution: 'async' });
  return { outcomes, alive: memories.filter((memory) => memory.deref()).length };
}
