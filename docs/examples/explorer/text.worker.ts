// A diff is one call into a library, which cannot be sliced. So it runs in a worker.
import { diffWordsWithSpace } from 'diff';
import { serve } from 'slicewise/worker';

const functions = {
  compare: (before: string, after: string) => diffWordsWithSpace(before, after),
};
export type TextFunctions = typeof functions;

serve(functions);
