// `npm run build`: the package into dist/, and the page into build/page/. It installs nothing.
import { parseArgs } from 'node:util';
import { buildPackage } from './package.js';
import { buildPage } from './page.js';
import { main, ToolError } from './shell.js';
import { findToolchain, NO_COMPILER, toolchains } from './toolchains.js';

await main(async () => {
  const { values } = parseArgs({ options: { 'package-only': { type: 'boolean' } } });
  const toolchain = findToolchain();
  if (!toolchain) throw new ToolError(NO_COMPILER);
  // Not on standard output, where `npm pack` prints the tarball's name.
  console.error(`Building with ${toolchains[toolchain].name}`);
  await buildPackage(toolchain);
  if (!values['package-only']) await buildPage(toolchain);
});
