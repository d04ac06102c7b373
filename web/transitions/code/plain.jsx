import { useState } from 'react';
import { SearchBox, SlowList } from '../parts.jsx';

export function Search() {
  const [text, setText] = useState('');
  return (
    <>
      <SearchBox text={text} onChange={setText} />
      <SlowList query={text} />
    </>
  );
}
