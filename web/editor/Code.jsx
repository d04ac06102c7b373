import './code.css';

/**
 * A file, as `import source from 'source:./file.js'` gives it, in the editor's colours.
 * @param {{ source: typeof import('source:*').default }} props
 */
export function Code({ source }) {
  return (
    <pre className="code">
      <code>
        {source.tokens.map(([text, classes], index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a token is known only by its place
          <span key={index} className={classes}>
            {text}
          </span>
        ))}
      </code>
    </pre>
  );
}
