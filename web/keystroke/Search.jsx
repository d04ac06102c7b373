import { memo, startTransition, useEffect, useLayoutEffect, useState } from 'react';
import { NOTES_PRESSES } from '../shared/key-press.js';
import { spin } from '../shared/spin.js';
import { holdFocus } from '../shared/TypingField.jsx';
import { PRODUCTS } from '../transitions/products.js';
import { recordKey } from './recorder.js';

/** @import { Key, Keystroke } from './recorder.js' */

const ROW_MS = 1;

/** @type {Key} */
const NO_KEY = { text: '', note() {} };

/** Slow on purpose, but not while the page loads. @param {{ product: string, query: Key }} props */
function Row({ product, query }) {
  if (query !== NO_KEY) spin(ROW_MS);
  return product.includes(query.text.trim().toLowerCase()) && <li>{product}</li>;
}

const List = memo((/** @type {{ query: Key }} */ { query }) => {
  useLayoutEffect(() => query.note('listed'), [query]);
  useEffect(() => query.note('done'), [query]);
  return (
    <ul className="matches" aria-label="Matching products">
      {PRODUCTS.map((product) => (
        <Row key={product} product={product} query={query} />
      ))}
    </ul>
  );
});

/**
 * A search box over a slow list.
 * @param {object} props
 * @param {boolean} props.mended Whether the list's update is a transition.
 * @param {boolean} props.busy Whether a timed run is under way, which keys would disturb. Reading
 *   that here would add an effect, and so a bar to each key's trace.
 * @param {(keystroke: Keystroke) => void} props.onKeystroke
 * @param {import('react').ReactNode} props.children A control beside the box.
 */
export function Search({ mended, busy, onKeystroke, children }) {
  const [typed, setTyped] = useState(NO_KEY);
  const [query, setQuery] = useState(NO_KEY);
  useLayoutEffect(() => typed.note('typed'), [typed]);

  /** @param {import('react').ChangeEvent<HTMLInputElement>} event */
  function change(event) {
    const key = recordKey(event, onKeystroke);
    setTyped(key);
    if (mended) startTransition(() => setQuery(key));
    else setQuery(key);
  }

  return (
    <>
      <div className="controls small-search">
        <input
          ref={holdFocus}
          type="text"
          aria-label={`Search ${PRODUCTS.length} products`}
          placeholder="Type quickly: red lamp"
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          readOnly={busy}
          aria-disabled={busy}
          value={typed.text}
          {...NOTES_PRESSES}
          onChange={change}
        />
        {children}
      </div>
      <List query={query} />
    </>
  );
}
