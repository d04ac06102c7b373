import { startTransition, useState } from 'react';
import { SearchBox, SlowList } from '../parts.jsx';

export function Search() {
  const [text, setText] = useState('');
  const [query, setQuery] = useState('');

  /** @param {string} typed */
  function change(typed) {
    setText(typed);
    startTransition(() => setQuery(typed));
  }

  return (
    <>
      <SearchBox text={text} onChange={change} />
      <SlowList query={query} />
    </>
  );
}
