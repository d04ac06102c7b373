import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../js/tools/shell.js';

/** The core's C files, as CMake lists them, for builds with instrumentation. */
export const coreSources = readFileSync(join(root, 'src/scheduler/sources.cmake'), 'utf8')
  .match(/set\(core_sources\s+([^)]+)\)/)[1]
  .trim()
  .split(/\s+/);
