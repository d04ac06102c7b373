import puppeteer from 'puppeteer-core';
import { findChromium, findFirefox } from '../../js/tools/setup.js';

const CHROMIUM_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** Starts 'chromium' or 'firefox', headless. */
export function launch(name = 'chromium', args = []) {
  const executablePath = name === 'firefox' ? findFirefox() : findChromium();
  if (!executablePath) throw new Error(`${name} was not found; "npm test" installs it on Debian`);
  return puppeteer.launch(
    name === 'firefox'
      ? { browser: 'firefox', executablePath, args }
      : { executablePath, args: [...CHROMIUM_FLAGS, ...args] },
  );
}

/** Opens a tab. Its `problems` collects uncaught errors and console errors. */
export async function openPage(browser, url) {
  const page = await browser.newPage();
  page.problems = [];
  page.on('pageerror', (error) => page.problems.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') page.problems.push(message.text());
  });
  if (url) await page.goto(url);
  return page;
}
