// Users' tools that are too large for the project's own dev dependencies. Each set of them, a
// toolbox, is installed once into the temp folder, where it cannot see the checkout's packages.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { run } from '../../js/tools/shell.js';

/** npm takes nothing that was published later, which pins the tools' own dependencies too. */
const PUBLISHED_BEFORE = '2026-12-26';

const TOOLBOXES = {
  'react-scripts': { 'react-scripts': '5.0.1', ajv: '8.17.1' },
  parcel: { parcel: '2.16.4', '@lezer/lr': '1.4.2' },
  'old-bundlers': { webpack: '4.47.0', browserify: '17.0.1' },
  'jest-27': { jest: '27.5.1' },
  'jest-28': { jest: '28.1.3', 'jest-environment-jsdom': '28.1.3' },
  babel: {
    '@babel/core': '7.29.20',
    '@babel/preset-env': '7.29.20',
    '@babel/plugin-transform-runtime': '7.29.20',
    '@babel/runtime': '7.29.20',
    'core-js': '3.52.0',
    metro: '0.83.8',
    '@react-native/babel-preset': '0.81.6',
  },
  pnpm: { pnpm: '12.30.1' },
  'yarn-1': { yarn: '1.22.22' },
  'yarn-4': { '@yarnpkg/cli-dist': '4.19.0' },
  vue: { vue: '3.5.48' },
  'prebuilt-wasm': {
    'sql.js': '1.17.0',
    'brotli-wasm': '3.0.1',
    '@bjorn3/browser_wasi_shim': '0.4.2',
    '@cwasm/webp': '0.1.5',
    '@sqlite.org/sqlite-wasm': '3.55.0-build1',
  },
};

/** Installs a toolbox unless it is there already, and resolves to its folder. */
export async function toolbox(name) {
  const manifest = JSON.stringify({ private: true, dependencies: TOOLBOXES[name] });
  const hash = createHash('sha256').update(`${manifest}${PUBLISHED_BEFORE}`).digest('hex');
  const cache = join(tmpdir(), `slicewise-toolboxes-${userInfo().uid}`);
  const folder = join(cache, `${name}-${hash.slice(0, 8)}`);
  if (existsSync(folder)) return folder;

  // Under another name until it is whole, so that a broken install is never used.
  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(`${folder}-draft-`);
  try {
    writeFileSync(join(draft, 'package.json'), manifest);
    const flags = ['--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund'];
    await promisify(execFile)('npm', ['install', `--before=${PUBLISHED_BEFORE}`, ...flags], {
      cwd: draft,
    });
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

/** The tools report to nobody, look for no updates, and ask no questions. */
const QUIET = {
  CI: 'true',
  DO_NOT_TRACK: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  NO_UPDATE_NOTIFIER: '1',
  BROWSERSLIST_IGNORE_OLD_DATA: '1',
  npm_config_update_notifier: 'false',
  pnpm_config_update_notifier: 'false',
  YARN_ENABLE_TELEMETRY: '0',
};

export const toolEnv = (more) => ({ ...process.env, ...QUIET, ...more });

/** Runs a toolbox's command in an app, and returns what it printed. */
export function runTool(folder, [command, ...args], app, env) {
  const options = { cwd: app, env: toolEnv(env), timeout: 600_000 };
  return run(join(folder, 'node_modules/.bin', command), args, options);
}
