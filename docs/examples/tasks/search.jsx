import { useTask } from 'slicewise/react';
import { filter } from 'slicewise/tasks';

export function Matches({ rows, text }) {
  const { value, pending, progress, error } = useTask(
    ({ signal, onProgress }) => filter(rows, (row) => row.includes(text), { signal, onProgress }),
    [rows, text],
  );
  if (error) return <p role="alert">{error.message}</p>;
  return (
    <>
      {pending && <progress value={progress} />}
      {value && <p>{value.length} rows match</p>}
    </>
  );
}
