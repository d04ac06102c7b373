import { type Dispatch, memo, type SetStateAction } from 'react';
import { cellOf, type Query, type Row, type Table, textOf } from './table';

const SHOWN = { rows: 50, columns: 20, characters: 80 };

const count = (number: number) => number.toLocaleString('en');
const shorten = (text: string) =>
  text.length > SHOWN.characters ? `${text.slice(0, SHOWN.characters)}…` : text;

type Props = {
  found: Query & { table: Table; rows: Row[] };
  setQuery: Dispatch<SetStateAction<Query>>;
};

/** Memoized, since each step of a bar renders the component that has the job. */
export const Grid = memo(({ found, setQuery }: Props) => {
  const { table, rows, text } = found;
  const columns = table.columns.slice(0, SHOWN.columns);
  const direction = found.isDescending ? 'descending' : 'ascending';

  function sortBy(column: string) {
    const isDescending = found.column === column && !found.isDescending;
    setQuery((query) => ({ ...query, column, isDescending }));
  }

  return (
    <>
      <p role="status">
        {count(rows.length)} of {count(table.rows.length)} rows{text && ` match “${text}”`}.
        {rows.length > SHOWN.rows && ` The first ${SHOWN.rows} are shown.`}
        {table.columns.length > SHOWN.columns && ` Only ${SHOWN.columns} columns are shown.`}
      </p>
      <div className="rows">
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column} aria-sort={column === found.column ? direction : undefined}>
                  <button type="button" onClick={() => sortBy(column)}>
                    {shorten(column)}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, SHOWN.rows).map((row, place) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: rows have no id, and no state
              <tr key={place}>
                {columns.map((column) => (
                  <td key={column}>{shorten(textOf(cellOf(row, column)))}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
});
