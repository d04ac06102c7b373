import { serve } from 'slicewise/worker';

setTimeout(() => {
  serve({ echo: (value) => value });
  throw new Error('after serve');
});
throw new Error('before serve');
