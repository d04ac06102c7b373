// The components that the four versions of the search share. They report to the meter.
import { memo, useLayoutEffect } from 'react';
import { NOTES_PRESSES } from '../shared/key-press.js';
import { useBusy } from '../shared/runs.js';
import { noteInput, noteList } from './meter.js';
import { matches, PRODUCTS } from './products.js';

/** @param {{ text: string, onChange(text: string): void }} props */
export function SearchBox({ text, onChange }) {
  // The reader's keys and a timed run would spoil each other's figures.
  const busy = useBusy();
  return (
    <label className="field">
      <span>Search {PRODUCTS.length} products</span>
      <input
        type="text"
        value={text}
        readOnly={busy}
        placeholder={busy ? 'Waits until the run has finished' : 'Type quickly: red lamp'}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        {...NOTES_PRESSES}
        onChange={({ target, nativeEvent }) => {
          noteInput(target.value, nativeEvent);
          onChange(target.value);
        }}
      />
    </label>
  );
}

/** @param {{ children: import('react').ReactNode }} props */
function Products({ children }) {
  useLayoutEffect(noteList);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too
    <ul className="products" aria-label="Matching products" tabIndex={0}>
      {children}
    </ul>
  );
}

/** @param {{ product: string, query: string }} props */
const SlowRow = ({ product, query }) => matches(product, query) && <li>{product}</li>;

/** Each row decides while it renders whether it matches. */
export const SlowList = memo((/** @type {{ query: string }} */ { query }) => (
  <Products>
    {PRODUCTS.map((product) => (
      <SlowRow key={product} product={product} query={query} />
    ))}
  </Products>
));

/** Shows products that were matched beforehand. */
export const List = memo((/** @type {{ products: string[] }} */ { products }) => (
  <Products>
    {products.map((product) => (
      <li key={product}>{product}</li>
    ))}
  </Products>
));
