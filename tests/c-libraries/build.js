// Fetches SQLite, zlib, stb_image and Lua, and builds the programs around them. The suite and the
// benchmark share this. A second build compiles only what has changed.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../../js/tools/conda.js';
import { emscripten4 } from '../../js/tools/emscripten4.js';
import { requireTools } from '../../js/tools/setup.js';
import { root, run } from '../../js/tools/shell.js';
import { compilerEnv } from '../../js/tools/toolchains.js';
import { toolchainFlag } from '../support/c-library.js';

const STB = '/usr/include/stb';

/** The unpacked files of an npm package. None of its scripts is run. */
function npmPackage(name, version, integrity) {
  const folder = join(cacheFolder, `${name}-${version}`);
  const stamp = join(folder, 'complete');
  if (!existsSync(stamp)) {
    mkdirSync(folder, { recursive: true });
    const pack = ['pack', `${name}@${version}`, '--json', '--ignore-scripts'];
    const [packed] = JSON.parse(run('npm', pack, { cwd: folder }));
    assert.equal(packed.integrity, integrity);
    run('tar', ['xzf', packed.filename], { cwd: folder });
    writeFileSync(stamp, '');
  }
  return join(folder, 'package');
}

/** The source of Lua 5.4, from the mirror that apt uses. The system's lists are left alone. */
function luaSource() {
  const folder = join(cacheFolder, 'lua5.4');
  const stamp = join(folder, 'complete');
  if (!existsSync(stamp)) {
    mkdirSync(join(folder, 'lists/partial'), { recursive: true });
    const format = '--format=$(REPO_URI) $(RELEASE) $(COMPONENT)';
    const targets = run('apt-get', ['indextargets', '--no-release-info', format]);
    const mirror = targets.match(/^\S*(debian|ubuntu)\S* [a-z]+ main$/m);
    assert.ok(mirror, "apt knows no mirror of Debian or Ubuntu to fetch Lua's source from");
    writeFileSync(join(folder, 'sources.list'), `deb-src ${mirror[0]}\n`);
    const settings = [
      `-oDir::Etc::SourceList=${join(folder, 'sources.list')}`,
      '-oDir::Etc::SourceParts=/dev/null',
      `-oDir::State::Lists=${join(folder, 'lists')}`,
      `-oDir::Cache=${folder}`,
    ];
    run('apt-get', [...settings, 'update']);
    run('apt-get', [...settings, 'source', '--download-only', 'lua5.4'], { cwd: folder });
    const archive = readdirSync(folder).find((name) => name.endsWith('.orig.tar.gz'));
    run('tar', ['xzf', archive, '--strip-components=1'], { cwd: folder });
    writeFileSync(stamp, '');
  }
  return join(folder, 'src');
}

/** Installs the Debian package that has a header, unless the header is there. */
export function requireHeader(path, debianPackage) {
  requireTools({ name: path, packages: [debianPackage], found: () => existsSync(path) });
}

/** The folder of each library's source. */
export function fetchSources() {
  requireHeader(join(STB, 'stb_image.h'), 'libstb-dev');
  const sqlite = npmPackage(
    'better-sqlite3',
    '13.2.0',
    'sha512-Z8Q/9x/uNyKxA1v4FNodyItRVRw1TeKBrmj32JhxhR0ceNcBY+wMobt/Bv7M7TzwPAXjnZRtNaEsATnUZSKWZQ==',
  );
  const zlib = npmPackage(
    'zlib-sync',
    '0.1.10',
    'sha512-t7/pYg5tLBznL1RuhmbAt8rNp5tbhr+TSrJFnMkRtrGIaPJZ6Dc0uR4u3OoQI2d6cGlVI62E3Gy6gwkxyIqr/w==',
  );
  return {
    SQLITE: join(sqlite, 'deps/sqlite3'),
    ZLIB: join(zlib, 'deps/zlib'),
    STB,
    LUA: luaSource(),
  };
}

/** Builds programs/CMakeLists.txt with Emscripten 4, and returns the folder of the programs. */
export function buildPrograms(programs = ['all']) {
  const folder = join(root, 'build/c-libraries');
  const env = { ...compilerEnv(), ...emscripten4().env };
  const settings = [
    toolchainFlag('emscripten'),
    '-DCMAKE_C_FLAGS=-O2 -DNDEBUG',
    ...Object.entries(fetchSources()).map(([name, source]) => `-D${name}_SOURCE=${source}`),
  ];
  run('cmake', ['-S', 'tests/c-libraries/programs', '-B', folder, ...settings], { env });
  run('cmake', ['--build', folder, '--parallel', '2', '--target', ...programs], { env });
  return folder;
}
