// `npm run bench -- [table ...] [--runtime name] [--rounds n] [--scale n] [--json]`
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { build, setUpBenchmarks } from '../../js/tools/setup.js';
import { main, ToolError } from '../../js/tools/shell.js';
import { measure } from './measure.js';
import { printRows, printSides } from './print.js';
import { OTHER_TABLES, TABLES } from './tables.js';

const RUNTIMES = ['node', 'chromium', 'firefox'];

function choose(kind, asked, known, usual = known) {
  const names = asked.flatMap((name) => name.toLowerCase().split(','));
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new ToolError(`There is no ${kind} "${unknown}". Choose from: ${known.join(', ')}`);
  }
  return names.length === 0 ? usual : known.filter((name) => names.includes(name));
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
  const tables = Object.keys({ ...TABLES, ...OTHER_TABLES });
  const usual = tables.filter((name) => !OTHER_TABLES[name]?.onlyWhenNamed);
  return {
    json: values.json,
    names: choose('table', positionals, tables, usual),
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
  /** Of the runtimes that a table has, those that were asked for. Each starts once. */
  async function* runtimesOf({ runtimes = RUNTIMES }) {
    for (const name of runtimeNames.filter((each) => runtimes.includes(each))) {
      started[name] ??= await startRuntime(name);
      report.versions[name] = started[name].version;
      yield [name, started[name]];
    }
  }

  async function rowsOf(name) {
    const rows = [];
    for await (const [where, runtime] of runtimesOf(TABLES[name])) {
      const onTurn = (turn) => progress(`${name} in ${where}: ${turn}`);
      rows.push(...(await measure(TABLES[name], where, runtime, { rounds, scale, onTurn })));
    }
    return rows;
  }

  try {
    for (const name of names) {
      if (OTHER_TABLES[name]) progress(`${name}: 1/1`);
      const rows = await (OTHER_TABLES[name]?.rows({ runtimesOf, rounds, scale }) ?? rowsOf(name));
      progress('');
      report.tables[name] = rows;
      if (json || rows.length === 0) continue;
      if (OTHER_TABLES[name]) printRows(OTHER_TABLES[name].title, rows);
      else printSides(TABLES[name], rows);
    }
  } finally {
    for (const runtime of Object.values(started)) await runtime.close();
  }
  const footer = `\n${[report.machine, ...Object.values(report.versions)].join('; ')}`;
  console.log(json ? JSON.stringify(report, null, 2) : footer);
});
