/**
 * One sentence on what just happened. A number stays on the line of its unit.
 * @param {{ children: string } & import('react').ComponentProps<'p'>} props
 */
export function Explanation({ children, ...props }) {
  return (
    <p className="explanation" {...props}>
      {children.replaceAll(/(\d) ms\b/g, '$1\u00a0ms')}
    </p>
  );
}
