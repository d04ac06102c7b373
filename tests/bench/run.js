// `npm run bench -- [table ...] [--runtime name] [--rounds n] [--scale n] [--json]`
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { build, setUpBenchmarks } from '../../js/tools/setup.js';
import { main, ToolError } from '../../js/tools/shell.js';
import { measure } from './measure.js';
import { printRows, printSides } from './print.js';
import { TABLES } from './tables.js';

/** Tables that take their own samples. */
const OTHERS = {
  native: {
    title: 'The C core alone, ns a task',
    load: async () => (await import('./native.js')).native(),
  },
  sizes: { title: 'Sizes', load: async () => (await import('./sizes.js')).sizes() },
};
const RUNTIMES = ['node', 'chromium', 'firefox'];

function choose(kind, asked, known) {
  const names = asked.flatMap((name) => name.toLowerCase().split(','));
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new ToolError(`There is no ${kind} "${unknown}". Choose from: ${known.join(', ')}`);
  }
  return known.filter((name) => names.length === 0 || names.includes(name));
}

function wholeNumber(flag, text, most) {
  const number = Number(text);
  if (Number.isInteger(number) && number >= 1 && number <= most) return number;
  throw new ToolError(`--${flag} takes a whole number from 1 to ${most}, not "${text}".`);
}

function readArguments() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      json: { type: 'boolean' },
      runtime: { type: 'string', multiple: true, default: [] },
      rounds: { type: 'string' },
      scale: { type: 'string', default: '1' },
    },
  });
  return {
    json: values.json,
    names: choose('table', positionals, [...Object.keys(TABLES), ...Object.keys(OTHERS)]),
    runtimeNames: choose('runtime', values.runtime, RUNTIMES),
    rounds: values.rounds === undefined ? undefined : wholeNumber('rounds', values.rounds, 99),
    scale: wholeNumber('scale', values.scale, 10),
  };
}

/** A terminal gets one line that changes; a log gets a line for each table and runtime. */
function progress(text) {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
  else if (text.includes(' 1/')) console.error(text);
}

await main(async () => {
  const { json, names, runtimeNames, rounds, scale } = readArguments();
  setUpBenchmarks();
  build('--package-only');
  // It needs packages that set-up may only just have installed.
  const { startRuntime } = await import('./runtimes.js');

  const started = {};
  const report = {
    machine: `${cpus()[0]?.model}, ${cpus().length} cores`,
    versions: {},
    tables: {},
  };
  async function rowsOf(name) {
    const table = TABLES[name];
    const rows = [];
    for (const where of runtimeNames.filter((each) =>
      (table.runtimes ?? RUNTIMES).includes(each),
    )) {
      started[where] ??= await startRuntime(where);
      report.versions[where] = started[where].version;
      const onTurn = (turn) => progress(`${name} in ${where}: ${turn}`);
      rows.push(...(await measure(table, where, started[where], { rounds, scale, onTurn })));
    }
    return rows;
  }

  try {
    for (const name of names) {
      if (OTHERS[name]) progress(`${name}: 1/1`);
      const rows = await (OTHERS[name]?.load() ?? rowsOf(name));
      progress('');
      report.tables[name] = rows;
      if (json || rows.length === 0) continue;
      if (OTHERS[name]) printRows(OTHERS[name].title, rows);
      else printSides(TABLES[name], rows);
    }
  } finally {
    for (const runtime of Object.values(started)) await runtime.close();
  }
  const footer = `\n${[report.machine, ...Object.values(report.versions)].join('; ')}`;
  console.log(json ? JSON.stringify(report, null, 2) : footer);
});
