import { useEffect, useState } from 'react';
import { useJob } from 'slicewise/react';
import { Grid } from './grid';
import { Status } from './status';
import { exportRows, findRows, type Query, type Table } from './table';

export function Rows({ table }: { table: Table }) {
  const [query, setQuery] = useState<Query>({ text: '' });
  // `useTask` would do without this effect, but it has no `cancel`.
  const finding = useJob(findRows);
  const { start, value: found } = finding;
  useEffect(() => void start(table, query), [start, table, query]);
  const exporting = useJob(exportRows);

  return (
    <>
      <div className="controls">
        <label>
          Search{' '}
          <input
            type="search"
            value={query.text}
            onChange={(event) => setQuery({ ...query, text: event.target.value })}
          />
        </label>
        <Status label="Finding" job={finding} />
      </div>
      {found && (
        <>
          <Grid found={found} setQuery={setQuery} />
          <div className="controls">
            <button type="button" onClick={() => exporting.start(found.rows)}>
              Export as JSON
            </button>
            <Status label="Exporting" job={exporting} />
          </div>
        </>
      )}
    </>
  );
}
