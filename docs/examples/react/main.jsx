import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { useTask } from 'scheduler/react';
import { filter } from 'scheduler/tasks';

const orders = Array.from({ length: 500_000 }, (_, id) => `order ${id}`);

function Search() {
  const [text, setText] = useState('');
  const { value, pending } = useTask(
    ({ signal }) => filter(orders, (order) => order.includes(text), { signal }),
    [text],
  );
  return (
    <label>
      <input value={text} onChange={(event) => setText(event.target.value)} />
      {pending ? 'Searching…' : `${value.length} orders`}
    </label>
  );
}

createRoot(document.querySelector('main')).render(<Search />);
