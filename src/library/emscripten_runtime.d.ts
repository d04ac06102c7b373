// The names of Emscripten's linker and runtime that emscripten_library.js uses.
declare const LibraryManager: { library: object };
declare function mergeInto(library: object, additions: object): void;

declare const ABORT: boolean;
declare const Module: { scheduler: Record<string, (...args: unknown[]) => unknown> };
declare class ExitStatus {}
declare function callUserCallback(callback: () => void): void;
declare function dynCall(signature: string, pointer: number, args: number[]): number;
declare function runtimeKeepalivePop(): void;
declare function runtimeKeepalivePush(): void;
declare function stackRestore(pointer: number): void;
declare function stackSave(): number;
