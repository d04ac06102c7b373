// Drives WebKit's MiniBrowser through WebDriver. Puppeteer cannot, so this gives the few methods of
// its page that the tests' helpers use.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { program, requireTools } from '../../js/tools/setup.js';
import { PATIENCE_MS } from '../support/browser.js';

const ELEMENT_KEY = 'element-6066-11e4-a52e-4f735466cecf';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Calls `attempt` until it gives something. */
async function poll(attempt, description) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(50)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${description}`);
}

/** Starts the driver on a screen of its own. */
async function startDriver() {
  const port = await freePort();
  const screen = ['--auto-servernum', '--server-args=-screen 0 1400x1100x24'];
  // In a process group of its own, so that the screen and the browser end with the driver.
  const child = spawn(
    'xvfb-run',
    [...screen, 'WebKitWebDriver', '--host=127.0.0.1', `--port=${port}`],
    {
      detached: true,
      // The screen has no graphics card, and imitating one is slow.
      env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  let log = '';
  child.stderr.on('data', (text) => {
    log += text;
  });

  function stop() {
    process.off('exit', stop);
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
  }
  process.on('exit', stop);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebDriver, ${path}: ${value.error}: ${value.message}`);
    return value;
  }

  await poll(() => {
    if (child.exitCode !== null) throw new Error(`WebKitWebDriver did not start:\n${log}`);
    return send('GET', '/status').catch(() => null);
  }, 'WebKitWebDriver');
  return { send, stop };
}

export async function launchWebKit() {
  requireTools(
    program('WebKitWebDriver', ['webkit2gtk-driver']),
    program('xvfb-run', ['xvfb', 'xauth']),
  );
  const driver = await startDriver();
  const timeouts = { script: PATIENCE_MS, pageLoad: PATIENCE_MS };
  const session = await driver
    .send('POST', '/session', { capabilities: { alwaysMatch: { timeouts } } })
    .catch((error) => {
      driver.stop();
      throw error;
    });
  const post = (path, body = {}) =>
    driver.send('POST', `/session/${session.sessionId}${path}`, body);

  /** `source` is an expression for a function. A promise that it returns is awaited. */
  async function call(source, args) {
    const script = `const done = arguments[1];
      (async () => JSON.stringify({ value: await (${source})(...JSON.parse(arguments[0])) }))().then(
        done,
        (error) => done(JSON.stringify({ error: String(error) })));`;
    const given = JSON.stringify(args);
    const { value, error } = JSON.parse(await post('/execute/async', { script, args: [given] }));
    if (error) throw new Error(`In the page: ${error}`);
    return value;
  }

  async function element(selector) {
    const found = await post('/element', { using: 'css selector', value: selector });
    return `/element/${found[ELEMENT_KEY]}`;
  }

  await post('/window/rect', { width: 1280, height: 1000 });
  return {
    goto: (url) => post('/url', { url }),
    evaluate: (fn, ...args) => call(fn, args),
    $eval: (selector, fn, ...args) =>
      call(`(css, ...rest) => (${fn})(document.querySelector(css), ...rest)`, [selector, ...args]),
    $$eval: (selector, fn, ...args) =>
      call(`(css, ...rest) => (${fn})([...document.querySelectorAll(css)], ...rest)`, [
        selector,
        ...args,
      ]),
    waitForFunction: (fn, _options, ...args) =>
      poll(() => call(`(...given) => Boolean((${fn})(...given))`, args), fn),
    waitForSelector: (selector) =>
      poll(() => call((css) => document.querySelector(css) !== null, [selector]), selector),
    click: async (selector) => post(`${await element(selector)}/click`),
    type: async (selector, text) => post(`${await element(selector)}/value`, { text }),
    screenshot: async () =>
      Buffer.from(await driver.send('GET', `/session/${session.sessionId}/screenshot`), 'base64'),
    async close() {
      try {
        await driver.send('DELETE', `/session/${session.sessionId}`);
      } finally {
        driver.stop();
      }
    },
  };
}
