// The worker of every side. Its name says which side it is.
import { expose } from 'comlink';
import { serve } from 'slicewise/worker';
import workerpool from 'workerpool';

const functions = {
  echo: (value) => value,
  collectGarbage: () => globalThis.gc(),
};

const SIDES = {
  postMessage: () => addEventListener('message', ({ data }) => postMessage(data)),
  Comlink: () => expose(functions),
  workerpool: () => workerpool.worker(functions),
  slicewise: () =>
    serve({
      ...functions,
      spin() {
        this.onProgress(1);
        for (;;);
      },
    }),
};

SIDES[self.name]();
