import { useImperativeHandle, useState } from 'react';
import { HEIGHT } from './views.js';

/**
 * How far C has come. It keeps the number itself, so that a new one renders nothing else.
 * @param {{ ref: import('react').Ref<(rows: number) => void> }} props
 */
export function Progress({ ref }) {
  const [rows, setRows] = useState(0);
  useImperativeHandle(ref, () => setRows, []);
  return (
    <div className="field fractal-progress">
      <span>
        Rendered by React: row {rows} of {HEIGHT}
      </span>
      <div aria-hidden="true">
        <i style={{ width: `${(rows / HEIGHT) * 100}%` }} />
      </div>
    </div>
  );
}
