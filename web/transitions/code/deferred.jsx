import { useDeferredValue, useState } from 'react';
import { SearchBox, SlowList } from '../parts.jsx';

export function Search() {
  const [text, setText] = useState('');
  const query = useDeferredValue(text);
  return (
    <>
      <SearchBox text={text} onChange={setText} />
      <SlowList query={query} />
    </>
  );
}
