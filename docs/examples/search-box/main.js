import { createRoot, startTransition } from 'slicewise/lanes';

const COLOURS = ['amber', 'azure', 'coral', 'ivory', 'mauve', 'ochre', 'olive', 'écru'];
const ANIMALS = ['heron', 'ibex', 'lemur', 'newt', 'otter'];
const rows = Array.from({ length: 100_000 }, (_, index) => {
  return `${COLOURS[index % COLOURS.length]} ${ANIMALS[index % ANIMALS.length]} ${index}`;
});

// Ignoring case and accents is right for a search, and too slow to do 100,000 times a keystroke.
const collator = new Intl.Collator('en', { sensitivity: 'base' });

function matches(row, terms) {
  const words = row.split(' ');
  const begins = (word, term) => collator.compare(word.slice(0, term.length), term) === 0;
  return terms.every((term) => words.some((word) => begins(word, term)));
}

const root = createRoot();

const echo = root.add({
  state: '',
  commit(query) {
    document.querySelector('#echo').textContent = `You typed: ${query}`;
  },
});

const results = root.add({
  state: '',
  *render(query) {
    const terms = query.normalize().split(/\s+/).filter(Boolean);
    if (terms.length === 0) return { query, found: rows };
    const found = [];
    for (const [index, row] of rows.entries()) {
      if (matches(row, terms)) found.push(row);
      if (index % 200 === 0) yield; // a keystroke can get in here, and end this search
    }
    return { query, found };
  },
  commit({ query, found }) {
    document.querySelector('#count').textContent = `${found.length} rows match “${query}”`;
    const item = (textContent) => Object.assign(document.createElement('li'), { textContent });
    document.querySelector('ol').replaceChildren(...found.slice(0, 20).map(item));
  },
});

document.querySelector('input').addEventListener('input', ({ target }) => {
  echo.update(target.value); // Sync, since this is an input event
  startTransition(() => results.update(target.value));
});
