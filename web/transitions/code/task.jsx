import { useState } from 'react';
import { useTask } from 'slicewise/react';
import { filter } from 'slicewise/tasks';
import { List, SearchBox } from '../parts.jsx';
import { matches, PRODUCTS } from '../products.js';

export function Search() {
  const [text, setText] = useState('');
  const { value = PRODUCTS } = useTask(
    ({ signal }) => {
      /** @param {string} name */
      const isMatch = (name) => matches(name, text);
      return filter(PRODUCTS, isMatch, { signal });
    },
    [text],
  );
  return (
    <>
      <SearchBox text={text} onChange={setText} />
      <List products={value} />
    </>
  );
}
