// A folder outside the tree, with a copy of the C library's sources and of the manual's examples.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { root } from '../../js/tools/shell.js';
import { compilerEnv } from '../../js/tools/toolchains.js';
import { cmake, sh } from './c-library.js';
import { scratchFolder } from './install.js';

export const folder = scratchFolder();
export const at = (...path) => join(folder, ...path);

for (const path of ['CMakeLists.txt', 'src', 'js']) {
  fs.cpSync(join(root, path), at('source', path), { recursive: true });
}
fs.cpSync(join(root, 'docs/examples/c'), at('examples'), { recursive: true });

fs.mkdirSync(at('bin'));
for (const name of ['node', 'npm', 'npx']) {
  fs.writeFileSync(at('bin', name), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
}
export const withoutNode = { env: { PATH: `${at('bin')}:${compilerEnv().PATH}` } };

/** Builds and installs the library, then moves it: nothing may depend on where it was. */
export async function install(name, flags, options) {
  const build = at(`${name}-build`);
  const settings = ['-DCMAKE_INSTALL_LIBDIR=lib', '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON'];
  await cmake(at('source'), build, [...settings, ...flags], options);
  await sh('cmake', ['--install', build, '--prefix', at(`${name}-first`)], options);
  fs.renameSync(at(`${name}-first`), at(name));
}

/** The words of the command that compiled a file. */
export function compileCommand(build, file) {
  const commands = JSON.parse(fs.readFileSync(join(build, 'compile_commands.json'), 'utf8'));
  return commands.find((entry) => entry.file.endsWith(file)).command.split(/ +/);
}
