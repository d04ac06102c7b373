/**
 * Takes a turn whenever the host gives one, in the way that slices start. Returns a function that
 * stops, and gives the lengths of the blocks: the times between those turns, from now until the stop.
 */
export function watchBlocks() {
  const blocks = [];
  let lastTurn = performance.now();
  let stopped = false;
  const channel = typeof setImmediate === 'function' ? null : new MessageChannel();
  const post = () => (channel ? channel.port2.postMessage(null) : setImmediate(turn));
  function endBlock() {
    const time = performance.now();
    blocks.push(time - lastTurn);
    lastTurn = time;
  }
  function turn() {
    if (stopped) return;
    endBlock();
    post();
  }
  if (channel) channel.port1.onmessage = turn;
  post();
  return () => {
    endBlock();
    stopped = true;
    channel?.port1.close();
    // Shorter ones are turns in which no work ran, as during a wait for a frame.
    return blocks.filter((block) => block > 0.5);
  };
}
