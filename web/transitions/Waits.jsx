import { formatMs } from '../shared/format.js';
import { VERSIONS } from './versions.js';

/** @import { Burst } from './meter.js' */

/** @param {Burst} burst */
export function waitsOf({ keys }) {
  const waits = keys.map(({ start, end }) => end - start).sort((a, b) => a - b);
  const last = waits.length - 1;
  const median = (waits[Math.floor(last / 2)] + waits[Math.ceil(last / 2)]) / 2;
  return { median, worst: waits[last] };
}

/**
 * The latest burst of each version.
 * @param {{ bursts: Record<string, Burst | undefined>, chosen: string }} props
 */
export function Waits({ bursts, chosen }) {
  return (
    <table className="waits">
      <thead>
        <tr>
          <th scope="col">Version</th>
          {['A key’s median wait', 'Its worst wait', 'List, after the last key'].map((heading) => (
            <th key={heading} scope="col" className="number">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {VERSIONS.map(({ name }) => {
          const burst = bursts[name];
          const times = burst && { ...waitsOf(burst), list: burst.listWait };
          return (
            <tr key={name} aria-current={name === chosen}>
              <th scope="row">{name}</th>
              {
                /** @type {const} */ (['median', 'worst', 'list']).map((column) => (
                  <td key={column} className="number">
                    {times ? formatMs(times[column]) : '–'}
                  </td>
                ))
              }
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
