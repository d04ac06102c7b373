// Runs a script apart from the page. The frame has an origin of its own, so it shares no storage
// with the page. Its policy forbids every request, and its worker inherits that policy. The worker
// has no document to navigate, and can be stopped in the middle of a loop.

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";

/** Runs in the frame. The page sends the script with a port, and later any message to stop it. */
const RELAY = `onmessage = ({ data: script, ports: [page] }) => {
  onmessage = null;
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
  function answer(data) {
    worker.terminate();
    page.postMessage(data);
  }
  worker.onmessage = ({ data }) => answer(data);
  worker.onerror = ({ message }) => answer({ problem: { text: message ?? 'The worker did not start.' } });
  page.onmessage = () => answer(null);
};`;

/**
 * @param {string} script
 * @param {AbortSignal} signal Stops the script, and rejects with its reason.
 * @returns {Promise<unknown>} The script's first message.
 */
export function runApart(script, signal) {
  signal.throwIfAborted();
  const frame = document.createElement('iframe');
  frame.hidden = true;
  frame.sandbox.add('allow-scripts');
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${RELAY}</script>`;
  const { port1, port2 } = new MessageChannel();
  frame.onload = () => frame.contentWindow?.postMessage(script, '*', [port2]);
  document.body.append(frame);

  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    port1.onmessage = ({ data }) => resolve(data);
  }).finally(() => {
    port1.postMessage('stop');
    port1.close();
    frame.remove();
  });
}
