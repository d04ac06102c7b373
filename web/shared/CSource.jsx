import { useLayoutEffect, useRef, useState } from 'react';
import { counterpartOf, REACT_VERSION } from './react-source.js';
import './c-source.css';

/**
 * @typedef {object} Excerpt
 * @property {string} name
 * @property {string} file
 * @property {number} firstLine
 * @property {string} code
 * @property {number[]} [marked] Lines of `code` to point out, counted from 0.
 */

const COMMENT_OR_KEYWORD =
  /(\/\*.*?(?:\*\/|$)|^\s*\*[ /].*|\b(?:break|case|default|else|for|if|return|switch|while)\b)/;

/** @param {string} line */
function highlight(line) {
  return line.split(COMMENT_OR_KEYWORD).map((text, index) => {
    const isPlain = index % 2 === 0;
    if (isPlain) return text;
    const Tag = text.includes('*') ? 'span' : 'b';
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of a text have only their place
      <Tag key={index} className={Tag === 'span' ? 'comment' : undefined}>
        {text}
      </Tag>
    );
  });
}

/** A line that is too long wraps under its own indentation. @param {{ text: string, isMarked: boolean }} props */
function Line({ text, isMarked }) {
  const Tag = isMarked ? 'mark' : 'span';
  const hang = `${Math.max(text.search(/\S/), 0) + 2}ch`;
  return (
    <Tag className="line" style={{ borderLeftWidth: hang, textIndent: `-${hang}` }}>
      {highlight(text)}
      {'\n'}
    </Tag>
  );
}

/** @param {{ excerpt: Excerpt }} props */
function Listing({ excerpt: { name, file, firstLine, code, marked = [] } }) {
  const inReact = counterpartOf(name);
  return (
    <div>
      <p className="note">
        <span>
          <code>{name}</code> in {file}, from line {firstLine}
        </span>
        {inReact && (
          <span className="in-react">
            React {REACT_VERSION}: <code>{inReact.name}</code> in{' '}
            <a href={inReact.url}>{inReact.file}</a>
          </span>
        )}
      </p>
      <pre>
        {code.split('\n').map((text, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line has only its place
          <Line key={index} text={text} isMarked={marked.includes(index)} />
        ))}
      </pre>
    </div>
  );
}

/** Scrolls the box, and never the page, to a few lines above its first mark. @param {HTMLElement} box */
function showMarks(box) {
  const mark = box.querySelector('mark');
  box.scrollTop = mark ? mark.offsetTop - box.clientHeight / 3 : 0;
}

/**
 * The C lines behind a decision, folded away until the reader asks.
 * @param {object} props
 * @param {Excerpt[]} props.excerpts Each from an import such as `c:sw_heap_push`.
 * @param {string} [props.summary]
 * @param {boolean} [props.followsSteps] The excerpts change as the reader steps. They get a box of
 *   one height, which keeps the marked lines in view.
 */
export function CSource({ excerpts, summary = 'The C that decides this', followsSteps = false }) {
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (isOpen && excerpts.length > 0 && box.current) showMarks(box.current);
  }, [isOpen, excerpts]);
  useLayoutEffect(() => {
    if (isOpen) box.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);

  return (
    <details className="drawer c-source" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      <div
        ref={followsSteps ? box : undefined}
        className={followsSteps ? 'follows-steps' : undefined}
        tabIndex={followsSteps ? 0 : undefined}
      >
        {excerpts.map((excerpt) => (
          <Listing key={`${excerpt.file}:${excerpt.firstLine}`} excerpt={excerpt} />
        ))}
      </div>
    </details>
  );
}
