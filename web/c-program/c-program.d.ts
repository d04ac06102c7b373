/** fractal.c as js/tools/c-program.js builds it, or null without Emscripten. */
declare module 'c-program' {
  interface Settings {
    wasmBinary: Uint8Array;
    scheduler: object;
    onRows(finished: number, image: ImageData): void;
    onEnd(completed: boolean): void;
  }
  interface Exports {
    _draw(x: number, y: number, span: number, iterations: number, sliced: boolean): number;
    _stop(): void;
  }
  export interface Program {
    create(settings: Settings): Promise<Exports>;
    wasm: Uint8Array;
    excerpts: import('../shared/CSource.jsx').Excerpt[];
  }
  const program: Program | null;
  export default program;
}
