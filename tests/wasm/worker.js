// Runs an endless loop until the page sends a message.
import { instantiate } from 'slicewise/wasm';

const controller = new AbortController();
self.onmessage = ({ data }) => controller.abort(`aborted by ${data}`);

function visit(visits) {
  if (visits === 1) postMessage('running');
  return 1;
}
const { call } = await instantiate(fetch('subject.wasm'), { env: { visit } });
call('visitUntilZero', [], { signal: controller.signal }).catch((reason) => postMessage(reason));
