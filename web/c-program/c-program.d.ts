/** The C programs as js/tools/c-program.js builds them, or null without Emscripten. */
declare module 'c-program' {
  interface Program<Callbacks, Exports> {
    create(settings: Callbacks & { wasmBinary: Uint8Array; scheduler: object }): Promise<Exports>;
    wasm: Uint8Array;
    excerpts: import('../shared/CSource.jsx').Excerpt[];
  }

  /** fractal.c */
  export type Fractal = Program<
    {
      onRows(finished: number, image: ImageData): void;
      onEnd(completed: boolean): void;
    },
    {
      _draw(x: number, y: number, span: number, iterations: number, sliced: boolean): number;
      _stop(): void;
    }
  >;

  /** queens.c and board.c */
  export interface QueensExports {
    countQueens(size: number, sliced: number, options: { signal: AbortSignal }): Promise<number>;
    _solutions_found(): number;
    _queen_in(row: number): number;
    _last_solution_in(row: number): number;
  }
  export type Queens = Program<object, QueensExports>;

  const programs: { fractal: Fractal; queens: Queens } | null;
  export default programs;
}
