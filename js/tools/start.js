// `npm start`: sets up, builds, and serves the page.
import { build, setUpBuild } from './setup.js';
import { main, ToolError } from './shell.js';

await main(async () => {
  const port = Number(process.env.PORT || 5050);
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    throw new ToolError(`PORT must be a number from 0 to 65535, not "${process.env.PORT}".`);
  }
  setUpBuild();
  build();
  // These need packages that set-up may only just have installed.
  const { pageFolder } = await import('./page.js');
  const { serve } = await import('./serve.js');
  const { url } = await serve(pageFolder, { port });
  console.log(`Slicewise is running at ${url}`);
});
