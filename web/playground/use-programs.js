// Which program the playground shows: a preset, or the code of the last link that was opened.
import { useSyncExternalStore } from 'react';
import { readDraft, writeDraft } from '../editor/drafts.js';
import { fromHash, holdsCode } from './link.js';
import { PRESETS } from './presets.js';

export const SHARED = 'From a link';

/** Each program has a draft of its own, so that choosing another loses nothing. @param {string} name */
export const draftName = (name) => `playground/${name}`;

/** @param {string} [linkError] */
function readState(linkError) {
  const code = readDraft('playground-link');
  const programs = code === undefined ? PRESETS : [...PRESETS, { name: SHARED, code }];
  const name = readDraft('playground-choice');
  return {
    programs,
    chosen: programs.find((each) => each.name === name) ?? programs[0],
    linkError,
  };
}

let state = readState();
let notify = () => {};

/** @param {string} [linkError] */
function refresh(linkError) {
  state = readState(linkError);
  notify();
}

/** @param {{ name: string }} program */
export function choose({ name }) {
  writeDraft('playground-choice', name);
  refresh();
}

/** Moves a link's code from the address to the editor, so that a reload keeps later edits to it. */
async function openLink() {
  const { hash } = location;
  if (!holdsCode(hash)) return;
  history.replaceState(null, '', '#playground');
  document.getElementById('playground')?.scrollIntoView();
  try {
    writeDraft('playground-link', await fromHash(hash));
    writeDraft(draftName(SHARED), undefined);
    choose({ name: SHARED });
  } catch (error) {
    refresh(/** @type {Error} */ (error).message);
  }
}

addEventListener('hashchange', openLink);
openLink();

/** @param {() => void} listener */
function subscribe(listener) {
  notify = listener;
  return () => {
    notify = () => {};
  };
}

export const usePrograms = () => useSyncExternalStore(subscribe, () => state);
