import { run } from 'slicewise/tasks';

function* endless() {
  for (;;) yield;
}

const controller = new AbortController();
setTimeout(() => controller.abort(), 20);
try {
  await run(endless, { signal: controller.signal });
} catch (error) {
  if (error instanceof Error) console.log(error.name); // AbortError
}
