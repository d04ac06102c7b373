// Keeps the reader's code in the browser's storage, so that it survives a reload.
import { useState } from 'react';

const VERSION = 1;

/** What the browser would not store. It lasts until a reload. @type {Map<string, string | undefined>} */
const refused = new Map();

/** @param {string} name */
const keyOf = (name) => `slicewise:draft:${name}`;

/** A draft that is damaged, or in another format, counts as none. @param {string} name */
export function readDraft(name) {
  if (refused.has(name)) return refused.get(name);
  try {
    const { version, code } = JSON.parse(localStorage.getItem(keyOf(name)) ?? '{}');
    return version === VERSION && typeof code === 'string' ? code : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} name @param {string | undefined} code */
export function writeDraft(name, code) {
  try {
    if (code === undefined) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify({ version: VERSION, code }));
    refused.delete(name);
  } catch {
    refused.set(name, code);
  }
}

/**
 * The reader's version of some code. `unsaved` says that the browser refused to store it.
 * @param {string} name
 * @param {string} original
 */
export function useDraft(name, original) {
  const [, setRevision] = useState(0);
  const code = readDraft(name) ?? original;

  /** @param {string} edited */
  function edit(edited) {
    writeDraft(name, edited === original ? undefined : edited);
    setRevision((revision) => revision + 1);
  }
  return { code, edit, edited: code !== original, unsaved: refused.has(name) };
}
