import { filter, latest } from 'slicewise/tasks';

const names = Array.from({ length: 40 }, (_, n) => `row ${n}`);

// Each call aborts the search before it.
const search = latest((signal, text) => {
  function matches(name) {
    work(1);
    return name.includes(text);
  }
  return filter(names, matches, { signal, name: text });
});

async function key(text) {
  log(`"${text}":`, (await search(text)) ?? 'superseded');
}

setTimeout(key, 0, 'row');
setTimeout(key, 15, 'row 3');
setTimeout(key, 30, 'row 33');
