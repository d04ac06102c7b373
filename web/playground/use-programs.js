// Which program the playground shows: a preset, or the code of a link that was opened.
import { useSyncExternalStore } from 'react';
import { holdsReadersCode, readDraft, writeDraft } from '../editor/drafts.js';
import { hold } from '../shared/place.js';
import { recall, remember } from '../shared/session.js';
import { fromHash, holdsCode } from './link.js';
import { PRESETS } from './presets.js';

const MARGIN_PX = 12;

/** Each program has a draft of its own, so that choosing another loses nothing. @param {string} name */
export const draftName = (name) => `playground/${name}`;

/** Where the code of each link is stored, and its name as a program. @param {number} index */
const linkAt = (index) =>
  index === 0
    ? { key: 'playground-link', name: 'From a link' }
    : { key: `playground-link-${index + 1}`, name: `From link ${index + 1}` };

/** Every link that has been opened, the oldest first. */
function readLinks() {
  /** @type {import('./presets.js').Program[]} */
  const links = [];
  for (;;) {
    const { key, name } = linkAt(links.length);
    const code = readDraft(key);
    if (code === undefined) return links;
    links.push({ name, code, fromLink: true });
  }
}

const CHOICE = 'playground-choice';

/** Each tab keeps its own program. A new tab opens with the one that was last chosen in any tab. */
let choice = recall(CHOICE) ?? readDraft(CHOICE) ?? PRESETS[0].name;
remember(CHOICE, choice);

/** @param {string} [linkError] */
function readState(linkError) {
  // An older link is offered only if the reader has worked on it.
  const links = readLinks().filter(
    ({ name }, index, all) =>
      name === choice || index === all.length - 1 || holdsReadersCode(draftName(name)),
  );
  const programs = [...PRESETS, ...links];
  return {
    programs,
    chosen: programs.find(({ name }) => name === choice) ?? programs[0],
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
  choice = name;
  remember(CHOICE, name);
  writeDraft(CHOICE, name);
  refresh();
}

/** Moves a link's code from the address to the editor, so that a reload keeps later edits to it. */
async function openLink() {
  const { hash } = location;
  if (!holdsCode(hash)) return;
  history.replaceState(null, '', '#playground');
  // On a phone, the section's prose alone fills the screen.
  const element = /** @type {Element} */ (document.querySelector('[data-experiment="playground"]'));
  hold({ element, top: MARGIN_PX });
  try {
    const code = await fromHash(hash);
    const links = readLinks();
    const known = links.findIndex((link) => link.code === code);
    const { key, name } = linkAt(known >= 0 ? known : links.length);
    writeDraft(key, code);
    choose({ name });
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
