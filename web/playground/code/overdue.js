// UserBlocking tasks are overdue after 250 ms.
// From then on, nothing ends the slice.
for (let count = 0; count < 16; count++) {
  scheduleCallback(UserBlockingPriority, step);
}

function step(didTimeout) {
  if (didTimeout) log('this task is overdue');
  work(25);
}

setTimeout(function key() {
  log('the key waited', now() - 260, 'ms');
}, 260);
