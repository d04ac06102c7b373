import { useRef } from 'react';
import { useWidth } from '../shared/hooks.js';
import { priorityName } from '../shared/Priority.jsx';

/** @import { Cell } from '../inspect/heaps.js' */
/** @typedef {{ x: number, y: number, width: number }} Box */

const ENTRY = { height: 40, widest: 92, gap: 3 };
const ROW_HEIGHT = 62;
const ARRAY_ROW_HEIGHT = 60;
const NARROWEST_CELL = 38;
const ROOM_FOR_OVERDUE = 80;

/** @param {number} position */
const rowOf = (position) => Math.floor(Math.log2(position + 1));

/** @param {number} position @param {number} width @returns {Box} */
function inTree(position, width) {
  const places = 2 ** rowOf(position);
  const share = width / places;
  const own = Math.min(ENTRY.widest, share - ENTRY.gap);
  const centre = (position + 1 - places + 0.5) * share;
  return { x: centre - own / 2, y: rowOf(position) * ROW_HEIGHT, width: own };
}

/** An Idle deadline has ten digits. @param {number} sortIndex */
const short = (sortIndex) => (sortIndex > 1e9 ? `${(sortIndex / 1e9).toFixed(1)}bn` : sortIndex);

/**
 * @typedef {object} EntryProps
 * @property {number[]} moving
 * @property {number} [now] A deadline up to this time is overdue.
 * @property {((id: number) => void) | undefined} [onCancel]
 */

/** @param {EntryProps & { cell: Cell, box: Box }} props */
function Entry({ cell, box, moving, now = -Infinity, onCancel }) {
  const { id, priority, sortIndex, cancelled } = cell;
  const overdue = !cancelled && sortIndex <= now;
  const states = { late: overdue, cancelled, moving: moving.includes(id) };
  const classes = Object.entries(states).flatMap(([name, applies]) => (applies ? [name] : []));
  const shared = {
    className: ['entry', ...classes].join(' '),
    'data-priority': priority || undefined,
    style: { translate: `${box.x}px ${box.y}px`, width: box.width },
  };
  const face = (
    <>
      <small className={priority ? 'priority' : undefined}>
        #{id}
        {overdue && (box.width > ROOM_FOR_OVERDUE ? ' overdue' : '!')}
      </small>{' '}
      <b>{short(sortIndex)}</b>
    </>
  );
  if (!onCancel) return <div {...shared}>{face}</div>;

  return (
    <button type="button" onClick={() => onCancel(id)} {...shared}>
      <span className="visually-hidden">
        {cancelled ? 'Cancelled' : 'Cancel'} {priorityName(priority)} task{' '}
      </span>
      {face}
    </button>
  );
}

/**
 * In the order of their ids, so that a swap moves no element in the DOM and can be a transition.
 * @param {EntryProps & { cells: (Cell | null)[], place: (position: number) => Box }} props
 */
function Entries({ cells, place, ...entry }) {
  return cells
    .flatMap((cell, position) => (cell ? [{ cell, box: place(position) }] : []))
    .sort((a, b) => a.cell.id - b.cell.id)
    .map(({ cell, box }) => <Entry key={cell.id} cell={cell} box={box} {...entry} />);
}

/** @param {EntryProps & { cells: (Cell | null)[], leastRows: number }} props */
export function HeapTree({ cells, leastRows, ...entry }) {
  const frame = useRef(null);
  const width = useWidth(frame);
  const rows = Math.max(leastRows, rowOf(Math.max(cells.length - 1, 0)) + 1);
  const height = (rows - 1) * ROW_HEIGHT + ENTRY.height;
  const place = (/** @type {number} */ position) => inTree(position, width);

  /** @param {number} position */
  function centre(position) {
    const box = place(position);
    return `${box.x + box.width / 2} ${box.y + ENTRY.height / 2}`;
  }
  const children = [...cells.keys()].slice(1);
  const edges = children.map((child) => `M${centre(child)}L${centre((child - 1) >> 1)}`);

  return (
    <div ref={frame} className="heap-view" style={{ height }}>
      <svg width={width} height={height} aria-hidden="true">
        <path d={edges.join('')} />
      </svg>
      {cells.length === 0 && <p className="note">Empty</p>}
      {width > 0 && <Entries cells={cells} place={place} {...entry} />}
    </div>
  );
}

/** @param {EntryProps & { cells: (Cell | null)[] }} props */
export function HeapArray({ cells, ...entry }) {
  const frame = useRef(null);
  const width = useWidth(frame);
  const places = cells.length <= 7 ? 7 : 15;
  const perRow = width / places >= NARROWEST_CELL ? places : 8;
  const share = Math.min(width / perRow, ENTRY.widest + ENTRY.gap);

  /** @param {number} position @returns {Box} */
  const place = (position) => ({
    x: (position % perRow) * share,
    y: Math.floor(position / perRow) * ARRAY_ROW_HEIGHT,
    width: Math.max(share - ENTRY.gap, 0),
  });

  const height = Math.ceil(places / perRow) * ARRAY_ROW_HEIGHT;
  return (
    <div ref={frame} className="heap-view heap-array" style={{ height }}>
      {[...Array(places).keys()].map((position) => {
        const { x, y, width: own } = place(position);
        return (
          <div key={position} className="place" style={{ left: x, top: y, width: own }} aria-hidden>
            {position}
          </div>
        );
      })}
      {width > 0 && <Entries cells={cells} place={place} {...entry} />}
    </div>
  );
}
