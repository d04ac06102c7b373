// Types into the search box at a steady pace, so that the four versions get the same keys.
import { notePress, typeLetter } from '../shared/key-press.js';
import { onBurst } from './meter.js';

const WORDS = 'red lamp';
const KEY_INTERVAL_MS = 120;

/**
 * Each key's wait counts from when it was due, as a finger does not wait for a busy page.
 * @param {HTMLInputElement} input
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 * @returns {Promise<void>} Resolves when the meter has its result, or on an abort.
 */
export function typeWords(input, signal, onProgress) {
  const start = performance.now();
  const timers = [...WORDS].map((letter, index) => {
    const delay = (index + 1) * KEY_INTERVAL_MS;
    return setTimeout(() => {
      notePress(Math.min(start + delay, performance.now()));
      typeLetter(input, letter);
      onProgress((index + 1) / WORDS.length);
    }, delay);
  });

  return new Promise((resolve) => {
    const stopListening = onBurst(finish);
    signal.addEventListener('abort', finish);
    function finish() {
      for (const timer of timers) clearTimeout(timer);
      stopListening();
      resolve();
    }
  });
}
