import { useState } from 'react';
import { useDraft } from '../editor/drafts.js';
import { Workbench } from '../editor/Workbench.jsx';
import { Choices } from '../shared/Choices.jsx';
import { Button } from '../shared/Experiment.jsx';
import { formatNumber, plural } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { Timeline } from '../shared/Timeline.jsx';
import { toHash } from './link.js';
import { choose, draftName, usePrograms } from './use-programs.js';
import './playground.css';

/** @typedef {{ code: string, message: string, url?: string }} Link */

/** @param {string} code @returns {Promise<Link>} */
async function copyLink(code) {
  let url;
  try {
    url = new URL(await toHash(code), location.href).href;
    await navigator.clipboard.writeText(url);
    return { code, url, message: 'The link is on your clipboard' };
  } catch (error) {
    const message = url ? 'Copy the link from here' : /** @type {Error} */ (error).message;
    return { code, url, message };
  }
}

/** @param {{ link: Link }} props */
function LinkField({ link: { url, message } }) {
  if (!url) {
    return (
      <p className="notice" role="alert">
        {message}
      </p>
    );
  }
  return (
    <label className="field">
      <span role="status">{message}</span>
      <input type="text" readOnly value={url} onFocus={(event) => event.target.select()} />
    </label>
  );
}

/** @param {{ report: import('../sandbox/types.js').Report | undefined }} props */
function Result({ report }) {
  const history = report?.history;
  const errors = report?.log.filter((entry) => entry.isError).length;
  const rows = history && [
    { label: 'Script, timers', marks: history.hostTasks },
    { label: 'Microtasks', marks: history.microtasks },
  ];
  return (
    <>
      <output className={history ? 'result' : 'no-result'}>
        {history && (
          <>
            {report.problem ? 'Stopped at' : 'Ended at'} {formatNumber(history.end)}&nbsp;ms
            {errors ? `, with ${plural(errors, 'error')}` : ''}{' '}
            <small>
              The longest stretch without a turn for the browser was{' '}
              {formatNumber(history.longestBlock)}&nbsp;ms.
            </small>
          </>
        )}
      </output>
      {history && (
        <Timeline
          recording={history.recording}
          name="playground"
          extraRows={rows?.filter(({ marks }) => marks.length > 0)}
        />
      )}
      {!report && <p className="placeholder">Press Run to see the timeline and the log.</p>}
    </>
  );
}

function Playground() {
  const { programs, chosen, linkError } = usePrograms();
  const draft = useDraft(draftName(chosen.name), chosen.code);
  const [link, setLink] = useState(/** @type {Link | undefined} */ (undefined));

  const header = (
    <>
      <Choices label="Programs" choices={programs} chosen={chosen} onChoose={choose} />
      {linkError && (
        <p className="notice" role="alert">
          {linkError}
        </p>
      )}
      {chosen.fromLink && (
        <p className="note">
          {draft.edited
            ? 'You have edited the code of this link. Reset shows the code that the link holds.'
            : 'This code came from a link. It runs only when you press Run.'}
        </p>
      )}
    </>
  );

  return (
    <Workbench
      name="Playground"
      label={`Code: ${chosen.name}`}
      draft={draft}
      header={header}
      buttons={<Button onClick={() => copyLink(draft.code).then(setLink)}>Copy link</Button>}
      underButtons={link?.code === draft.code && <LinkField link={link} />}
      showResult={(report) => <Result report={report} />}
    />
  );
}

mount('playground', <Playground />);
