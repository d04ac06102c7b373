// Runs in the page.
import { diffLines } from 'diff';
import { marked } from 'marked';
import { connect, pool } from 'slicewise/worker';
import { assertSameGraph } from '../support/worker/graphs.js';
import {
  browserScenarios,
  moduleScenarios,
  play,
  scenarios,
  slowScenarios,
} from '../support/worker/scenarios.js';

const ALL = { ...scenarios, ...slowScenarios, ...moduleScenarios, ...browserScenarios };
const starter = (type) => (file) => new Worker(`${type}/${file}`, { type });
const startPackages = () => starter('module')('packages.js');
const lines = (length, line) => Array.from({ length }, (_, id) => `${line(id)}\n`).join('');

/** Each kind of container is the large one once. */
export const playScenario = (name, type) => play(ALL[name], starter(type), 12);

async function using(client, use) {
  try {
    return await use(client.call);
  } finally {
    client.close();
  }
}

export const diff = () =>
  using(pool(startPackages, { size: 1 }), async (call) => {
    const texts = [lines(3000, (id) => id), lines(3000, (id) => (id % 9 ? id : 'changed'))];
    assertSameGraph(await call('diffLines', texts), structuredClone(diffLines(...texts)));
    // This one would take many minutes.
    const unrelated = [89, 97].map((prime) => lines(100_000, (id) => (id * id) % prime));
    const long = call('diffLines', unrelated, { signal: AbortSignal.timeout(300) });
    return [await long.catch(({ name }) => name), (await call('diffLines', ['a', 'b'])).length];
  });

export const markdown = () =>
  using(pool(startPackages), async (call) => {
    const section = (id) => `# Part ${id}\n\nSome *text* with a [link][home].\n\n- one\n- two\n`;
    const text = `${lines(600, section)}[home]: /home\n`;
    const tokens = await call('lexer', [text]);
    assertSameGraph(tokens, structuredClone(marked.lexer(text)));
    // The lexer hangs the links on its array.
    return [marked.parser(tokens) === marked.parse(text), tokens.links.home.href];
  });

export const sqlite = () =>
  using(connect(startPackages), async (call) => {
    const upTo = (last) =>
      `WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${last})`;
    await call('exec', [
      `CREATE TABLE t AS ${upTo(100_000)} SELECT i, 'row ' || i, x'0102' FROM n`,
    ]);
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    const long = call('exec', [`${upTo(500_000)} SELECT sum(i) FROM n`], options);
    const aborted = await long.catch(({ name }) => name);
    const failed = await call('exec', ['SELECT * FROM missing']).catch(({ message }) => message);
    const [{ values }] = await call('exec', ['SELECT * FROM t']);
    const isRight = ([i, text, blob], at) =>
      i === at + 1 && text === `row ${i}` && `${blob}` === '1,2';
    return { aborted, failed, rightRows: values.filter(isRight).length };
  });

export const brotli = () =>
  using(pool(startPackages), async (call) => {
    const text = lines(300_000, (id) => `line ${id}`);
    const bytes = new TextEncoder().encode(text);
    const packed = await call('compress', [bytes, { quality: 2 }]);
    const isSmaller = packed.length < bytes.length / 2;
    const unpacked = await call('decompress', [packed], { transfer: [packed.buffer] });
    const failed = await call('decompress', [bytes]).catch(String);
    return { isSmaller, isSame: new TextDecoder().decode(unpacked) === text, failed };
  });

/** What only a browser clones or transfers. */
export const pictures = () =>
  using(
    connect(() => starter('module')('worker.js')),
    async (call) => {
      const image = new ImageData(Uint8ClampedArray.of(1, 2, 3, 255), 1);
      const bitmap = await createImageBitmap(image);
      const transfer = [image.data.buffer, bitmap];
      const file = new File(['text'], 'notes.txt');
      const back = await call('list', [image, bitmap, file], { transfer });
      const refused = await call('echo', [document.body]).catch(({ name }) => name);
      return [`${back[0].data}`, bitmap.width, back[1].width, await back[2].text(), refused];
    },
  );
