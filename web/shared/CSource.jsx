/** @typedef {{ name: string, file: string, firstLine: number, code: string }} Excerpt */

const COMMENT_OR_KEYWORD =
  /(\/\*[\s\S]*?\*\/|\b(?:break|case|default|else|for|if|return|switch|while)\b)/;

/** @param {string} code */
function highlight(code) {
  return code.split(COMMENT_OR_KEYWORD).map((text, index) => {
    const isPlain = index % 2 === 0;
    if (isPlain) return text;
    const Tag = text.startsWith('/*') ? 'span' : 'b';
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of a text have only their place
      <Tag key={index} className={Tag === 'span' ? 'comment' : undefined}>
        {text}
      </Tag>
    );
  });
}

/**
 * The C lines behind a decision, folded away until the reader asks.
 * @param {object} props
 * @param {Excerpt[]} props.excerpts Each from an import such as `c:sw_heap_push`.
 * @param {string} [props.summary]
 */
export function CSource({ excerpts, summary = 'The C that decides this' }) {
  return (
    <details className="drawer c-source">
      <summary>{summary}</summary>
      {excerpts.map(({ name, file, firstLine, code }) => (
        <div key={`${file}:${firstLine}`}>
          <p className="note">
            <code>{name}</code> in {file}, from line {firstLine}
          </p>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <pre tabIndex={0}>{highlight(code)}</pre>
        </div>
      ))}
    </details>
  );
}
