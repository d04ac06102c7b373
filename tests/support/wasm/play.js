// Plays the scenarios as tests, here or in a page.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import * as modules from './modules.js';
import { ALWAYS, WITH_JSPI, WITHOUT_JSPI } from './scenarios.js';

const { subject, stubborn, wide, collected } = modules;
const groups = { ALWAYS, WITH_JSPI, WITHOUT_JSPI };

/** A script that defines `play(group, title)`, for a page or a worker. */
export async function scenariosScript() {
  const contents = `
    import * as groups from './scenarios.js';
    const modules = {
      subject: Uint8Array.of(${subject}),
      stubborn: Uint8Array.of(${stubborn}),
      wide: Uint8Array.of(${wide}),
      collected: Uint8Array.of(${collected}),
    };
    globalThis.play = (group, title) => groups[group][title].run(modules);`;
  const stdin = { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) };
  return (await build({ stdin, bundle: true, write: false })).outputFiles[0].text;
}

export const playHere = (group, title) => groups[group][title].run(modules);

/** `group` is 'WITH_JSPI' or 'WITHOUT_JSPI'. */
export async function testScenarios(t, group, play) {
  for (const each of ['ALWAYS', group]) {
    for (const [title, { expected }] of Object.entries(groups[each])) {
      await t.test(title, async () => assert.deepEqual(await play(each, title), expected));
    }
  }
}
