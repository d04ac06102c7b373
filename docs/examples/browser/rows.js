import { forEachRange } from 'slicewise/tasks';

export function showRows(list, texts, signal) {
  function addChunk(start, end) {
    const chunk = list.appendChild(document.createElement('div'));
    chunk.style.contentVisibility = 'auto';
    chunk.style.containIntrinsicBlockSize = `auto ${end - start}lh`; // A guess at its height.
    for (const text of texts.slice(start, end)) {
      chunk.appendChild(document.createElement('div')).textContent = text;
    }
  }
  return forEachRange(texts.length, addChunk, { signal });
}
