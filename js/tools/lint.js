// `npm run lint`: Biome, tsc, clang-format and clang-tidy. It needs a build, for the types.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { main, npmBin, root, run } from './shell.js';
import { compilerEnv } from './toolchains.js';

const cFiles = ['src', 'tests', 'web', 'docs']
  .flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, `${file}`)),
  )
  .filter((file) => /\.(c|cpp|h)$/.test(file));

/** The flags under which a file is built, as far as they change what it means. */
function flagsFor(/** @type {string} */ file) {
  const source = readFileSync(join(root, file), 'utf8');
  const flags = ['-Isrc', '-Isrc/include', file.endsWith('.cpp') ? '-std=c++17' : '-std=c11'];
  if (source.includes('sw_inspect_')) flags.push('-DSW_INSPECT');
  if (source.includes('emscripten')) {
    flags.push(...run('emcc', ['--cflags'], { env: compilerEnv() }).trim().split(' '));
  } else if (file.startsWith('src/wasm')) {
    flags.push('--target=wasm32', '-ffreestanding');
  }
  return flags;
}

await main(() => {
  run(npmBin('biome'), ['ci', '--error-on-warnings', '--colors=off']);
  for (const project of ['.', 'web']) run(npmBin('tsc'), ['--project', project]);
  run('clang-format', ['--dry-run', '--Werror', ...cFiles]);
  for (const file of cFiles.filter((name) => !name.endsWith('.h'))) {
    run('clang-tidy', ['--quiet', file, '--', ...flagsFor(file)]);
  }
  console.log('Biome, tsc, clang-format and clang-tidy found nothing');
});
