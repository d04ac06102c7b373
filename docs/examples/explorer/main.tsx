// A data explorer. After `npm run build`, start it with `npx vite docs/examples/explorer`.
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { useJob } from 'slicewise/react';
import { Compare } from './compare';
import { Rows } from './rows';
import { Status } from './status';
import { openTable } from './table';

function Explorer() {
  const opening = useJob(openTable);
  const table = opening.value;

  return (
    <section id="table">
      <div className="controls">
        <label>
          Open JSON or JSON Lines{' '}
          <input
            type="file"
            accept=".json,.jsonl,.ndjson"
            onChange={({ target }) => target.files?.[0] && opening.start(target.files[0])}
            onClick={({ currentTarget }) => {
              currentTarget.value = ''; // So that the same file can be chosen again.
            }}
          />
        </label>
        <button type="button" onClick={() => opening.start()}>
          Try 200,000 sample rows
        </button>
      </div>
      <div className="controls">
        <Status label="Opening" job={opening} />
      </div>
      {table && <h2>{table.name}</h2>}
      {table && <Rows key={table.name} table={table} />}
    </section>
  );
}

createRoot(document.querySelector('main') as HTMLElement).render(
  <StrictMode>
    <h1>Data explorer</h1>
    <Explorer />
    <Compare />
  </StrictMode>,
);
