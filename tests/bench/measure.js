// Takes the samples of one table in one runtime.

export function summarise(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return { best: sorted[0], median: (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2 };
}

/** The turns of a table. Each round starts with another side, so that none is always first. */
function turnsOf({ sides, slowSides = [] }, rounds, runtimeName) {
  const turns = Array.from({ length: rounds }, (_, round) =>
    sides.map((_side, index) => ({ side: sides[(index + round) % sides.length] })),
  );
  const slow = slowSides.filter((side) => side !== 'postTask' || runtimeName !== 'node');
  return [...turns.flat(), ...slow.map((side) => ({ side, slow: true }))];
}

/** @returns Rows of `{ runtime, work, side, best, median, samples }`. */
export async function measure(table, runtimeName, runtime, { rounds, scale, onTurn }) {
  // A fresh page costs Firefox several times what it costs the others.
  const usual = runtimeName === 'firefox' ? Math.ceil(table.rounds / 3) : table.rounds;
  // postTask and its polyfill are too slow for more than 10,000 tasks.
  const turns = turnsOf(table, rounds ?? usual, runtimeName).filter((t) => !t.slow || scale === 1);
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
