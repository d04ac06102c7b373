// Importing this puts Emscripten 4 in the place of the system's, for this process and its children.
import { emscripten4 } from '../../js/tools/emscripten4.js';

const toolchain = emscripten4();
Object.assign(process.env, toolchain.env);

/** A Node that has JSPI. */
export const { node } = toolchain;
