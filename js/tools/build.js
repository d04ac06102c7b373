// `npm run build`: the package into dist/, and the page into build/page/. It installs nothing.
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { main, npmBin, refuseWindows, ToolError } from './shell.js';
import { findToolchain, NO_COMPILER, toolchains } from './toolchains.js';

await main(async () => {
  const { values } = parseArgs({ options: { 'package-only': { type: 'boolean' } } });
  refuseWindows();
  const toolchain = findToolchain();
  if (!toolchain) throw new ToolError(NO_COMPILER);
  if (!existsSync(npmBin('rollup'))) {
    throw new ToolError('The npm packages are not installed. Run "npm start" or "npm ci" first.');
  }
  const { buildPackage } = await import('./package.js');
  const { buildPage } = await import('./page.js');
  // Not on standard output, where `npm pack` prints the tarball's name.
  console.error(`Building with ${toolchains[toolchain].name}`);
  await buildPackage(toolchain);
  if (!values['package-only']) await buildPage(toolchain);
});
