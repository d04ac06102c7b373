// The module of src/wasm/rewriter.c. Its contracts are there and in src/rewriter/rewriter.h.
export interface Rewriter {
  memory: WebAssembly.Memory;
  reserve(size: number): number;
  start(size: number): void;
  step(): number;
  position(): number;

  problem(): number;
  problemStart(): number;
  problemEnd(): number;

  output(): number;
  outputSize(): number;
  hints(): number;
  hintsSize(): number;
  hintsPosition(): number;
}

export const rewriterBase64: string;

/** The modules of src/wasm/hook.wat and src/wasm/plain-hook.wat. */
export const hookBase64: string;
export const plainHookBase64: string;
