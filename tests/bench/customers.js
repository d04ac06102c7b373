// The rows that the benchmarks of sorting and searching work on.

const SYLLABLES = 'an bel cor da el fin gar hu is jo ka lin mo nor os pe ra sil tu ven'.split(' ');

/** The same rows at every call, in no order. They are parsed, as rows from a server are. */
export function makeCustomers(length) {
  let state = 1;
  function below(limit) {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  }
  const word = () => Array.from({ length: 3 }, () => SYLLABLES[below(SYLLABLES.length)]).join('');
  const customer = (_, id) => ({ id, name: `${word()} ${word()}`, cents: below(10_000_000) });
  return JSON.parse(JSON.stringify(Array.from({ length }, customer)));
}

export const COMPARISONS = {
  number: (a, b) => a.cents - b.cents,
  string: (a, b) => (a.name < b.name ? -1 : a.name > b.name ? 1 : 0),
};

/** By id, since a worker's rows are copies. */
export function checkSameRows(actual, expected) {
  const isSame = (row, index) => row.id === actual[index].id;
  if (actual.length !== expected.length || !expected.every(isSame)) {
    throw new Error('The rows differ from those that the blocking code gives');
  }
}
