// `npm test`: sets up, builds, lints, and runs every suite but the slow `package` and `runtimes`.
// `npm test -- c browser` runs only the suites named.
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, setUpTests } from './setup.js';
import { main, root, run, ToolError } from './shell.js';

/**
 * @param {string[]} folders Under tests/.
 * @param {{ cwd?: string, condition?: string }} [options]
 */
function runTests(folders, { cwd = root, condition } = {}) {
  const files = folders.flatMap((folder) =>
    readdirSync(join(cwd, 'tests', folder))
      .filter((file) => file.endsWith('.test.js'))
      .map((file) => join('tests', folder, file)),
  );
  // In the environment, so that the processes which tests start have it too.
  const env = { ...process.env, ...(condition && { NODE_OPTIONS: `--conditions=${condition}` }) };
  const flags = ['--test', '--test-reporter=spec', '--test-concurrency=2'];
  run(process.execPath, [...flags, ...files], { cwd, env, stdio: 'inherit' });
}

/** A copy of the package and its tests, in which the wasm comes from wasi-sdk. */
async function wasiPackage() {
  const folder = join(root, 'build/wasi-package');
  rmSync(folder, { recursive: true, force: true });
  for (const path of ['package.json', 'dist', 'tests/node', 'tests/support']) {
    cpSync(join(root, path), join(folder, path), { recursive: true });
  }
  rmSync(join(folder, 'dist/engines'), { recursive: true });
  const { buildEngines } = await import('./package.js');
  await buildEngines('wasi', join(folder, 'dist'));
  return folder;
}

/** @type {Record<string, () => unknown>} */
const SUITES = {
  lint: () => run(process.execPath, ['js/tools/lint.js'], { stdio: 'inherit' }),
  c: () => runTests(['c', 'fuzz']),
  node: () => runTests(['node']),
  'no-wasm': () => runTests(['node'], { condition: 'no-wasm' }),
  wasi: async () => runTests(['node'], { cwd: await wasiPackage() }),
  project: () => runTests(['project']),
  browser: () => runTests(['browser']),
  package: () => runTests(['package']),
  runtimes: () => runTests(['runtimes']),
};
const ONLY_WHEN_NAMED = ['package', 'runtimes'];

await main(async () => {
  const all = Object.keys(SUITES);
  const asked = process.argv.slice(2);
  const unknown = asked.find((name) => !all.includes(name));
  if (unknown)
    throw new ToolError(`There is no suite "${unknown}". Choose from: ${all.join(', ')}`);

  const usual = all.filter((suite) => !ONLY_WHEN_NAMED.includes(suite));
  setUpTests();
  build();
  for (const name of asked.length > 0 ? asked : usual) {
    console.log(`\n== ${name} ==`);
    await SUITES[name]();
  }
});
