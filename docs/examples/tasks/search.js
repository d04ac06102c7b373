import { filter, latest, sort } from 'slicewise/tasks';

const rows = Array.from({ length: 500_000 }, (_, id) => ({ name: `order ${id}`, cents: id % 997 }));

const search = latest(async (signal, text) => {
  const found = await filter(rows, (row) => row.name.includes(text), { signal });
  return sort(found, (a, b) => b.cents - a.cents, { signal });
});

async function onInput(text) {
  const found = await search(text);
  if (found) console.log(found.length, found[0].name); // 15 order 249999
}

onInput('4');
onInput('49999');
