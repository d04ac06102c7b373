// Keeps the reader's code in the browser's storage, so that it survives a reload. Under
// `slicewise:draft:<name>` is `{ version: 1, code }`, the code in the editor. Under
// `slicewise:kept:<name>` is `{ version: 1, codes }`, the earlier code that something has replaced.
import { useLayoutEffect, useRef, useSyncExternalStore } from 'react';

const VERSION = 1;

/** What the browser would not store. It lasts until a reload. @type {Map<string, object | undefined>} */
const refused = new Map();

let revision = 0;
/** @type {Set<() => void>} */
const listeners = new Set();

function notify() {
  revision++;
  for (const listener of listeners) listener();
}

/** @param {() => void} listener */
function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

// Each tab shows the edits of the others, so that no tab writes over code that its reader cannot see.
addEventListener('storage', notify);

/** A record that is damaged, or in another format, counts as none. @param {string} key */
function read(key) {
  if (refused.has(key)) return refused.get(key);
  try {
    const record = JSON.parse(localStorage.getItem(key) ?? '{}');
    return record.version === VERSION ? record : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {object | undefined} record */
function write(key, record) {
  try {
    if (record) localStorage.setItem(key, JSON.stringify({ version: VERSION, ...record }));
    else localStorage.removeItem(key);
    refused.delete(key);
  } catch {
    refused.set(key, record);
  }
  notify();
}

/** @param {string} name */
const draftKey = (name) => `slicewise:draft:${name}`;
/** @param {string} name */
const keptKey = (name) => `slicewise:kept:${name}`;

/** @param {string} name */
export function readDraft(name) {
  const code = read(draftKey(name))?.code;
  return typeof code === 'string' ? code : undefined;
}

/** @param {string} name @param {string | undefined} code */
export function writeDraft(name, code) {
  write(draftKey(name), code === undefined ? undefined : { code });
}

/** @param {string} name @returns {string[]} The next to be brought back comes first. */
function readKept(name) {
  const codes = read(keptKey(name))?.codes;
  return Array.isArray(codes) ? codes.filter((code) => typeof code === 'string') : [];
}

/** @param {string} name */
export const holdsReadersCode = (name) =>
  readDraft(name) !== undefined || readKept(name).length > 0;

/**
 * The reader's version of some code. `unsaved` says that the browser refused to store it.
 * @param {string} name
 * @param {string} original
 * @param {string} [solution] Like the original, it is the page's code, and need not be kept.
 */
export function useDraft(name, original, solution) {
  useSyncExternalStore(subscribe, () => revision);
  const stored = () => readDraft(name) ?? original;
  const code = stored();
  const earlier = readKept(name).filter((each) => each !== code);
  const shown = useRef(code);
  useLayoutEffect(() => {
    shown.current = code;
  });

  /** @param {string} next @param {string[]} [keep] */
  function store(next, keep) {
    const codes = keep?.filter((each) => each !== original && each !== solution) ?? [];
    if (codes.length > 0) write(keptKey(name), { codes: [...new Set(codes)] });
    shown.current = next;
    writeDraft(name, next === original ? undefined : next);
  }

  /** Keeps the code that it replaces. @param {string} next */
  const replace = (next) => store(next, [stored(), ...readKept(name)]);

  return {
    code,
    edited: code !== original,
    unsaved: refused.has(draftKey(name)) || refused.has(keptKey(name)),
    earlierVersions: earlier.length,
    /** A tab that was asleep may have missed another tab's edits. @param {string} next */
    edit: (next) => (stored() === shown.current ? store(next) : replace(next)),
    replace,
    reset: () => replace(original),
    /** Each call brings the next of the earlier versions, and the last leads back to the first. */
    bringBack: () =>
      store(earlier[0], [...readKept(name).filter((each) => each !== code), stored()]),
  };
}

/** @typedef {ReturnType<typeof useDraft>} Draft */
