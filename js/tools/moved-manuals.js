// Where the released addresses of the page's manuals lead now.

/**
 * For each old page under docs/, the new places of its anchors. The key '' is the place of a page
 * that is gone as a whole. Such a page's other anchors have the same names in that place.
 *
 * @type {Record<string, Record<string, string>>}
 */
export const MOVED = {
  'c.html': {
    '#the-c-library': '#c-tasks',
    '#when-a-web-worker-is-the-better-tool': 'tasks.html#when-a-web-worker-is-the-better-tool',
  },
  'c-jobs.html': { '#jobs-in-c': '#c-jobs-with-stacks' },
  'c-libraries.html': {
    '': 'c-jobs.html#unmodified-libraries',
    '#an-unmodified-c-library-in-slices': 'c-jobs.html#unmodified-libraries',
  },
  'c-loops.html': {
    '': 'c.html#your-own-loop',
    '#c-tasks-in-your-own-loop': 'c.html#your-own-loop',
    '#a-frame-loop': 'c.html#your-own-loop',
    '#libuv': 'c.html#your-own-loop',
  },
  'c-plus-plus.html': {
    '': 'c.html#from-c',
    '#the-c-library-from-c': 'c.html#from-c',
    '#with-the-c-interface-alone': 'c.html#from-c',
  },
  'c-promises.html': { '': 'c-jobs.html#c-work-as-a-promise' },
  'performance.html': {
    '#sorting': '#sorts-and-loops',
    '#sliced-loops': '#sorts-and-loops',
    '#a-c-program': '#c',
    '#unmodified-c-libraries': '#c',
    '#the-50-task-chain': '#the-cost-of-a-task',
    '#delays-continuations-and-memory': '#the-cost-of-a-task',
  },
  'replacing-scheduler.html': { '': 'scheduler.html#replacing-scheduler' },
  'tasks.html': { '#long-work-from-javascript': '#long-work-in-javascript' },
  'tasks-reference.html': {
    '': 'reference.html',
    '#reference-of-slicewisetasks-and-slicewisereact': 'reference.html',
  },
  'tasks-rules.html': {
    '': 'tasks.html#the-rules-of-jobs',
    '#who-runs-next': 'tasks.html#the-rules-of-jobs',
  },
};

/** Runs in the page, since a server never sees an anchor. @param {Record<string, string>} places */
function forward(places) {
  const place = places[location.hash] ?? places['']?.replace(/#.*|$/, location.hash);
  if (place) location.replace(place);
}

/** @param {Record<string, string>} places */
export const forwardingScript = (places) =>
  `<script>(${forward})(${JSON.stringify(places)});</script>`;
