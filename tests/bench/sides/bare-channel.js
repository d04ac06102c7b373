// One message a step, and nothing else: the floor for a chain of continuations.
const { port1, port2 } = new MessageChannel();
let next;

port1.onmessage = () => {
  next = next();
  if (next) port2.postMessage(null);
};

export function unstable_scheduleCallback(_level, callback) {
  next = callback;
  port2.postMessage(null);
}
