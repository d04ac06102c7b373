import { useState } from 'react';
import { Button } from '../shared/Experiment.jsx';

/**
 * Reset, and the way back to whatever of the reader's has been replaced.
 * @param {{ draft: import('./drafts.js').Draft, noun: string }} props
 */
export function DraftButtons({ draft: { edited, earlierVersions, reset, bringBack }, noun }) {
  // Once it has come, the button stays, or a press would take the keyboard's focus away with it.
  const [offered, setOffered] = useState(false);
  if (earlierVersions > 0 && !offered) setOffered(true);
  return (
    <>
      <Button disabled={!edited} onClick={reset}>
        Reset
      </Button>
      {offered && (
        <Button disabled={earlierVersions === 0} onClick={bringBack}>
          Bring back my {noun}
          {earlierVersions > 1 && ` (${earlierVersions} versions)`}
        </Button>
      )}
    </>
  );
}
