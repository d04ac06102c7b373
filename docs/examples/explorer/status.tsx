import type { TaskState } from 'slicewise/react';

/** A job's bar and its Cancel button, or its error. */
export function Status({
  label,
  job,
}: {
  label: string;
  job: TaskState<unknown> & { cancel(): void };
}) {
  if (job.error) return <span role="alert">{job.error.message}</span>;
  if (!job.pending) return null;
  return (
    <span>
      <label>
        {label} <progress value={job.progress} />
      </label>{' '}
      <button type="button" onClick={job.cancel}>
        Cancel
      </button>
    </span>
  );
}
