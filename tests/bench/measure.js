// Takes the samples of one table in one runtime.

export function summarise(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return { best: sorted[0], median: (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2 };
}

/** Round by round, since a machine's speed drifts, and a lucky sample decides a ratio of bests. */
export const medianRatio = (times, baseline) =>
  summarise(times.map((time, round) => time / baseline[round])).median;

/** Each round starts with another side, so that none is always first. */
function turnsOf(table, runtimeName, { rounds, scale }) {
  // To stay under two minutes by default, Firefox and the fallback engine get fewer turns.
  const usual = runtimeName === 'firefox' ? Math.ceil(table.rounds / 4) : table.rounds;
  const turns = Array.from({ length: rounds ?? usual }, (_, round) =>
    table.sides
      .map((_side, index) => ({ side: table.sides[(index + round) % table.sides.length] }))
      .filter(({ side }) => rounds || side !== 'fallback' || round % 3 === 0),
  );
  // postTask and its polyfill are too slow for more than one turn of 10,000 tasks.
  const slow = (scale === 1 ? (table.slowSides ?? []) : [])
    .filter((side) => side !== 'postTask' || runtimeName !== 'node')
    .map((side) => ({ side, slow: true }));
  return [...turns.flat(), ...slow];
}

/** @returns Rows of `{ runtime, work, side, best, median, samples }`. */
export async function measure(table, runtimeName, runtime, { rounds, scale, onTurn }) {
  const turns = turnsOf(table, runtimeName, { rounds, scale });
  const rows = new Map();
  for (const [index, { side, slow }] of turns.entries()) {
    onTurn(`${index + 1}/${turns.length} ${side}`);
    const result = table.job
      ? await runtime.run(table.job, side, { ...table.options, scale, side, slow })
      : await runtime.timeImport(side);
    for (const [work, samples] of Object.entries(result)) {
      const key = `${work} ${side}`;
      if (!rows.has(key)) rows.set(key, { runtime: runtimeName, work, side, samples: [] });
      rows.get(key).samples.push(...samples);
    }
  }
  return [...rows.values()].map((row) => ({ ...row, ...summarise(row.samples) }));
}
