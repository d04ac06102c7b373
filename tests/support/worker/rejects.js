import { serve } from 'slicewise/worker';

Promise.reject(new Error('no database')).then(serve);
