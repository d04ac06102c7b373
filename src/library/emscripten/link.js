// Gives the JavaScript of this folder to Emscripten's linker, and runs while a program is linked.
// src/cmake/join-js-library.mjs puts it at the end of emscripten_library.js.
//
// The linker copies the text of each function that C imports into the program, with the symbols that
// its `__deps` list. Those lists are made here, from the names in that text. So the other files, and
// the package's files that the library shares, follow these rules:
//
//   - A function that C imports has its C name. In this folder, every other top-level name starts
//     with `sw`, since it stands among the program's own names.
//   - A name of Emscripten's runtime is declared in runtime.d.ts.
//   - A property that users read or write is quoted, unless the web platform has one of that name.
//     Closure would rename it.
//   - There are no optional chains and no destructuring, which Emscripten 3.1.6's optimiser breaks.

const swLibrary = LibraryManager.library;

/**
 * Adds a symbol, and the declarations that it uses. `$` marks a symbol that only JavaScript uses.
 * @param {string} symbol
 * @param {unknown} value
 */
function swAddSymbol(symbol, value) {
  swLibrary[symbol] = value;
  const text = typeof value === 'function' ? String(value) : '';
  // Without the function's own name, and without comments.
  const code = text.slice(text.indexOf('(')).replace(/^\s*\/\/.*/gm, '');
  const words = new Set(code.match(/\w+/g));
  const used = [...Object.keys(swDeclared), ...swRuntimeNames].filter((name) => words.has(name));
  for (const name of used) {
    if (name in swDeclared && !(`$${name}` in swLibrary)) swAddSymbol(`$${name}`, swDeclared[name]);
  }
  // Which parts of the runtime are symbols depends on Emscripten's version and settings.
  swLibrary[`${symbol}__deps`] = used.map((name) => `$${name}`).filter((dep) => dep in swLibrary);
}

for (const name of Object.keys(swDeclared)) {
  if (name.includes('sw_')) swAddSymbol(name, swDeclared[name]);
}
// C takes this function's address, for which the linker may need its type.
swLibrary.sw_js_has_exited__sig = 'i';

for (const override of swOverrides.filter((each) => swLibrary[each.symbol])) {
  swLibrary[override.keptAs] = swLibrary[override.symbol];
  swLibrary[`${override.keptAs}__deps`] = swLibrary[`${override.symbol}__deps`] || [];
  swAddSymbol(override.symbol, override.by);
}
