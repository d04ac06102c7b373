import puppeteer from 'puppeteer-core';
import { findChromium, findFirefox } from '../../js/tools/setup.js';

const CHROMIUM_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** Only so that a hang ends. Puppeteer's own 30 s are too few for a busy machine. */
export const PATIENCE_MS = 150_000;

/** Starts 'chromium' or 'firefox', headless. `options` go to Puppeteer. */
export function launch(name = 'chromium', args = [], options = {}) {
  const executablePath = name === 'firefox' ? findFirefox() : findChromium();
  if (!executablePath) throw new Error(`${name} was not found; "npm test" installs it on Debian`);
  const flags = name === 'firefox' ? args : [...CHROMIUM_FLAGS, ...args];
  const browser = name === 'firefox' ? 'firefox' : 'chrome';
  return puppeteer.launch({
    browser,
    executablePath,
    args: flags,
    timeout: PATIENCE_MS,
    ...options,
  });
}

/** Opens a tab. Its `problems` collects uncaught errors and console errors. */
export async function openPage(browser, url) {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.problems = [];
  page.on('pageerror', (error) => page.problems.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') page.problems.push(message.text());
  });
  if (url) await page.goto(url);
  return page;
}
