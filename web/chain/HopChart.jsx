import { useRef } from 'react';
import { ticks } from '../shared/axis.js';
import { formatNumber } from '../shared/format.js';
import { useWidth } from '../shared/hooks.js';
import { hopsBeforeClamp, STEPS } from './chain.js';

/** @import { ChainResult } from './chain.js' */

const HEIGHT = 280;
const NOTE_WIDTH = 165;
const MARGIN = { top: 26, right: 10, bottom: 24, left: 28 };

/**
 * Every hop of both chains: time runs across, and the steps climb.
 * @param {{ timer: ChainResult, message: ChainResult }} props
 */
export function HopChart({ timer, message }) {
  const frame = useRef(null);
  const width = useWidth(frame);
  const span = Math.max(timer.typical.duration, message.typical.duration);
  const across = Math.max(width - MARGIN.left - MARGIN.right, 0);
  const floor = HEIGHT - MARGIN.bottom;
  const x = (/** @type {number} */ time) => MARGIN.left + (time / span) * across;
  const y = (/** @type {number} */ step) => floor - (step / STEPS) * (floor - MARGIN.top);

  /** @param {ChainResult} chain */
  function staircase({ name, typical: { hops } }) {
    const stairs = hops.map((time, index) => `H${x(time)}V${y(index + 1)}`).join('');
    return (
      <g className="hops" data-host={name}>
        <path d={`M${x(0)} ${y(0)}${stairs}`} />
        {hops.map((time, index) => (
          <circle key={y(index)} cx={x(time)} cy={y(index + 1)} r={2.2} />
        ))}
      </g>
    );
  }

  const free = hopsBeforeClamp(timer.typical.hops);
  const clamp = { x: x(timer.typical.hops[free - 1] ?? 0), y: y(free) };
  const clearOfStairs = x(timer.typical.hops[Math.min(free + 8, STEPS - 1)]);
  const noteX = Math.min(clearOfStairs, width - NOTE_WIDTH);

  return (
    <div ref={frame} className="hop-chart">
      <svg
        width={width}
        height={HEIGHT}
        role="img"
        aria-label="The time of each hop of both chains"
      >
        {ticks(span, across).map((time) => (
          <g key={time}>
            <line x1={x(time)} x2={x(time)} y1={MARGIN.top} y2={floor + 4} />
            <text x={x(time)} y={HEIGHT - 5} textAnchor="middle">
              {time === 0 ? '0 ms' : formatNumber(time)}
            </text>
          </g>
        ))}
        {[10, 20, 30, 40, 50].map((step) => (
          <text key={step} x={MARGIN.left - 10} y={y(step) + 4} textAnchor="end">
            {step}
          </text>
        ))}
        <text y={11}>Step</text>
        {staircase(message)}
        {staircase(timer)}
        <text className="host" x={x(message.typical.duration) + 10} y={y(STEPS) + 5}>
          MessageChannel
        </text>
        <text className="host" x={x(span * 0.7)} y={y(STEPS * 0.6)}>
          setTimeout
        </text>
        {free < STEPS && (
          <g className="clamp">
            <circle cx={clamp.x} cy={clamp.y} r={7} />
            <path d={`M${clamp.x + 7} ${clamp.y}H${noteX}`} />
            <text x={noteX + 6} y={clamp.y + 4}>
              4 ms clamp from step {free + 1}
            </text>
          </g>
        )}
      </svg>
    </div>
  );
}
