// What js/tools/page.js lets the page import.

declare module '*.css';

/** Lines of the C source, by function name: `c:sw_heap_push`, or `c:sw_core_next/4` for a step. */
declare module 'c:*' {
  const excerpt: { name: string; file: string; firstLine: number; code: string };
  export default excerpt;
}
