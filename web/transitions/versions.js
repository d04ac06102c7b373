// Each version of the search is one file, which both runs and is shown.
import deferredSource from 'source:./code/deferred.jsx';
import plainSource from 'source:./code/plain.jsx';
import taskSource from 'source:./code/task.jsx';
import transitionSource from 'source:./code/transition.jsx';
import * as deferred from './code/deferred.jsx';
import * as plain from './code/plain.jsx';
import * as task from './code/task.jsx';
import * as transition from './code/transition.jsx';

export const VERSIONS = [
  {
    name: 'Plain state',
    Search: plain.Search,
    source: plainSource,
    lesson: 'The box and the list share one update, so a letter shows only when the list is done.',
  },
  {
    name: 'startTransition',
    Search: transition.Search,
    source: transitionSource,
    lesson:
      'The box is rendered at once and the list in slices. A new key throws the unfinished list away.',
  },
  {
    name: 'useDeferredValue',
    Search: deferred.Search,
    source: deferredSource,
    lesson:
      'React first renders with the old query, which skips the list, and then renders the list in slices.',
  },
  {
    name: 'useTask',
    Search: task.Search,
    source: taskSource,
    lesson:
      'The matching runs in slices outside React, and a new key aborts it. Only the result is rendered.',
  },
];

/** @typedef {(typeof VERSIONS)[number]} Version */
