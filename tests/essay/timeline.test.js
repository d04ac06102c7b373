// The timeline that every section draws.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { afterEach, test } from 'node:test';
import { build } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { openPage } from '../support/browser.js';
import { downloadTrace, sharedBrowser, texts } from '../support/essay.js';

/** The component alone, with `show(props)` to draw it, so that a test chooses the recording. */
async function bundle() {
  const { outputFiles } = await build({
    stdin: {
      contents: `
        import { flushSync } from 'react-dom';
        import { createRoot } from 'react-dom/client';
        import { Timeline } from './shared/Timeline.jsx';
        const root = createRoot(document.querySelector('main'));
        window.show = (props) => flushSync(() => root.render(<Timeline name="test" {...props} />));`,
      loader: 'jsx',
      resolveDir: join(root, 'web'),
    },
    alias: { 'slicewise/trace': join(root, 'js/trace/chrome.js') },
    bundle: true,
    jsx: 'automatic',
    outfile: 'timeline.js',
    write: false,
  });
  const text = (ending) => outputFiles.find(({ path }) => path.endsWith(ending)).text;
  return { script: text('.js'), style: text('.css') };
}

const page = await openPage(await sharedBrowser());
const { script, style } = await bundle();
await page.setViewport({ width: 360, height: 640, hasTouch: true });
await page.setContent('<main></main>');
await page.addStyleTag({ content: style });
await page.addScriptTag({ content: script });
afterEach(() => assert.deepEqual(page.problems, []));

/** Three slices of one job, the middle one far thinner than a finger. */
function recordingFrom(origin, dropped = 0) {
  const turns = [
    [0, 5, 'pauses', 'time'],
    [50, 50.2, 'waits', 'empty'],
    [95, 100, 'done', 'job'],
  ].map(([start, end, ...rest]) => [{ start: origin + start, end: origin + end }, ...rest]);
  const job = { id: 7, name: 'buildIndex', priority: 3, readyAt: 0, deadline: 0, overdue: false };
  return {
    slices: turns.map(([times, , endedBy]) => ({ ...times, endedBy })),
    runs: turns.map(([times, outcome]) => ({ ...job, ...times, outcome })),
    dropped,
  };
}

const show = (props) => page.evaluate((given) => window.show(given), props);
const details = async () => (await texts(page, '.timeline-details'))[0];

test('on a phone a row names its tasks, and a tap near a bar gives its details', async () => {
  await show({ recording: recordingFrom(1000) });
  assert.deepEqual(await texts(page, '.timeline-names'), ['buildIndex']);
  assert.ok(await (await page.$('.timeline-names')).isVisible());
  const { x, y } = await (await page.$$('.run'))[1].boundingBox();
  await page.touchscreen.tap(x - 15, y + 5);
  assert.equal(
    await details(),
    'buildIndex (task 7, Normal): 0.2 ms long, from 50 ms. It left the queue, to wait for something else.',
  );
});

test('the arrow keys go from bar to bar', async () => {
  await show({ recording: recordingFrom(2000) });
  await page.focus('.timeline-viewport');
  for (const [key, expected] of [
    ['ArrowRight', /^Slice 1: 5 ms long, from 0 ms\. It ended because its time was up\.$/],
    ['ArrowLeft', /^Slice 1:/],
    ['ArrowDown', /^buildIndex .* It paused/],
    ['ArrowRight', /from 50 ms/],
    ['ArrowRight', /It finished\.$/],
    ['ArrowUp', /^Slice 3: .* waiting on a job/],
  ]) {
    await page.keyboard.press(key);
    assert.match(await details(), expected);
  }
});

test('zooming in keeps the place, and a new run shows whole', async () => {
  const view = () =>
    page.$eval('.timeline-viewport', ({ scrollLeft, scrollWidth, clientWidth }) => ({
      zoom: Math.round(scrollWidth / clientWidth),
      middle: Math.round((100 * (scrollLeft + clientWidth / 2)) / scrollWidth),
    }));
  await show({ recording: recordingFrom(3000) });
  await page.focus('input[type="range"]');
  await page.keyboard.press('ArrowRight');
  assert.deepEqual(await view(), { zoom: 2, middle: 50 });
  await page.$eval('.timeline-viewport', (viewport) => viewport.scrollTo(viewport.scrollWidth, 0));
  await page.keyboard.press('End');
  assert.deepEqual(await view(), { zoom: 16, middle: 75 });

  await show({ recording: recordingFrom(3000), cursor: 3050 });
  assert.deepEqual(await view(), { zoom: 16, middle: 75 });
  await show({ recording: recordingFrom(4000) });
  assert.deepEqual(await view(), { zoom: 1, middle: 50 });
});

test('a recording that dropped its start says so', async () => {
  await show({ recording: recordingFrom(0) });
  assert.deepEqual(await texts(page, '.timeline-dropped'), []);
  await show({ recording: recordingFrom(0, 1200) });
  assert.match((await texts(page, '.timeline-dropped'))[0], /^The start is missing: .* 1,200 bars/);
});

test('the download holds one event for each bar', async () => {
  const marks = [{ start: 10 }, { start: 20, end: 30, text: 'click' }];
  await show({ recording: recordingFrom(0), extraRows: [{ label: 'Input', marks }] });
  const { name, events } = await downloadTrace(page, 'main');
  assert.equal(name, 'slicewise-test.json');
  assert.equal(events.length, (await page.$$('.timeline-bar')).length);
  assert.deepEqual(
    events.slice(-2).map((event) => [event.name, event.ts, event.dur]),
    [
      ['Input', 10_000, undefined],
      ['click', 20_000, 10_000],
    ],
  );
});
