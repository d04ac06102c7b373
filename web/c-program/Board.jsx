/**
 * The board, and beside each row the call of `place` that is working on that row.
 * @param {object} props
 * @param {number} props.size
 * @param {number[]} props.columns Of the queens, from the top row.
 * @param {boolean} props.isPaused Whether a search is under way, and so has a stack.
 */
export function Board({ size, columns, isPaused }) {
  const rows = [...Array(size).keys()];
  const darkSquares = rows.flatMap((y) =>
    rows.flatMap((x) => ((x + y) % 2 ? `M${x} ${y}h1v1h-1z` : [])),
  );
  const calls = [
    ...rows.slice(0, columns.length + 1).map((row) => `place(row ${row})`),
    'sw_yield()',
  ];

  return (
    <div className="queens">
      <p className="label">The board</p>
      <p className="label">C’s stack</p>
      <svg
        viewBox={`0 0 ${size} ${size}`}
        role="img"
        aria-label={`A board with ${columns.length} queens`}
      >
        <path d={darkSquares.join('')} />
        {columns.map((column, row) => (
          <circle key={column} cx={column + 0.5} cy={row + 0.5} r={0.32} />
        ))}
      </svg>
      {isPaused ? (
        <ol style={{ gridTemplateRows: `repeat(${size}, minmax(0, 1fr))` }}>
          {calls.map((call) => (
            <li key={call}>{call}</li>
          ))}
        </ol>
      ) : (
        <p className="note">Empty, since no search is paused.</p>
      )}
    </div>
  );
}
