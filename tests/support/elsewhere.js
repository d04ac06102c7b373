// Each runs in a page, starts a script elsewhere, and resolves to that script's first message.

export function inWorker(source) {
  const worker = new Worker(URL.createObjectURL(new Blob([source])));
  return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
}

export function inFrameOffScreen(source) {
  const frame = document.createElement('iframe');
  Object.assign(frame, { sandbox: 'allow-scripts', srcdoc: `<script>${source}</script>` });
  frame.style = 'position: absolute; top: 100000px';
  document.body.append(frame);
  return new Promise((resolve) => addEventListener('message', ({ data }) => resolve(data)));
}
