setTimeout(function key() {
  log('the key waited', now() - 8, 'ms');
}, 8);

for (let row = 0; row < 40; row++) {
  // This await goes on in a microtask, so the key
  // gets no turn. Try: await yieldIfNeeded();
  await Promise.resolve();
  work(1);
}
log('the loop is done');
