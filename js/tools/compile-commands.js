// How each C file is compiled, from CMake's compile_commands.json, in a form that clang-tidy reads.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './shell.js';
import { compilerEnv, configurePreset } from './toolchains.js';

/** @typedef {{ directory: string, file: string, command: string }} Command */

/** @type {(preset: string) => Command[]} */
function commandsOf(preset) {
  const folder = configurePreset(preset);
  return JSON.parse(readFileSync(join(folder, 'compile_commands.json'), 'utf8'));
}

/** The macros that a command defines, with its build, whose compiler defines more. */
const macrosOf = (/** @type {Command} */ { directory, command }) =>
  `${directory} ${command.match(/ -[DU]\w+/g)}`;

/**
 * One command is enough, unless the file has parts that only some of its commands compile.
 * @param {Command[]} commands All of one file.
 */
function differing(commands) {
  if (!/^# *if/m.test(readFileSync(commands[0].file, 'utf8'))) return commands.slice(0, 1);
  return [...new Map(commands.map((command) => [macrosOf(command), command])).values()];
}

/**
 * Writes a compile_commands.json with every one of `files` in it. A file that this project's CMake
 * does not build is a program that uses the library, such as an example. It gets what such a
 * program gets: the public headers, and Emscripten's.
 * @param {string} folder
 * @param {string[]} files Relative to the project's root.
 * @param {string[]} includes More folders of headers, for those programs.
 */
export function writeCompileCommands(folder, files, includes) {
  // What emcc passes to clang unasked, and clang-tidy cannot know.
  const emccFlags = run('emcc', ['--cflags'], { env: compilerEnv() }).trim();
  const built = [
    ...commandsOf('sanitize'),
    ...commandsOf('emscripten').map((entry) => ({
      ...entry,
      command: `${entry.command} ${emccFlags}`,
    })),
  ];
  const userFlags = [
    ...emccFlags.split(' '),
    '-Isrc/include',
    ...includes.flatMap((include) => ['-isystem', include]),
  ];

  /** @type {(name: string) => object[]} */
  function commandsFor(name) {
    const file = join(root, name);
    const own = built.filter((entry) => entry.file === file);
    if (own.length > 0) return differing(own);
    const compiler = name.endsWith('.cpp') ? ['clang++', '-std=c++17'] : ['clang', '-std=gnu11'];
    return [{ directory: root, file, arguments: [...compiler, ...userFlags, '-c', file] }];
  }

  writeFileSync(join(folder, 'compile_commands.json'), JSON.stringify(files.flatMap(commandsFor)));
}
