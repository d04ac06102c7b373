// What js/tools/page.js lets the page import.

declare module '*.css';

/** Lines of the C source, by function name: `c:sw_heap_push`, or `c:sw_core_next/4` for a step. */
declare module 'c:*' {
  const excerpt: { name: string; file: string; firstLine: number; code: string };
  export default excerpt;
}

/** A file as text to show, and as pieces with their classes: `source:./code/push.js`. */
declare module 'source:*' {
  const source: { code: string; tokens: [text: string, classes: string][] };
  export default source;
}

/** A module and its imports as the text of one script, which names its exports `$bundle`. */
declare module 'bundle:*' {
  const script: string;
  export default script;
}
