/**
 * A hint and a solution, each folded away.
 * @param {{ hint: import('react').ReactNode, children: import('react').ReactNode }} props
 */
export function Help({ hint, children }) {
  return (
    <>
      <details className="drawer">
        <summary>Hint</summary>
        <div className="exercise-help">{hint}</div>
      </details>
      <details className="drawer">
        <summary>Solution</summary>
        <div className="exercise-help">{children}</div>
      </details>
    </>
  );
}
