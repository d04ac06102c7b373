let rowsLeft = 30;

scheduleCallback(NormalPriority, function report() {
  while (rowsLeft > 0) {
    // Take this line out. How long does the key wait?
    if (shouldYield()) return report;
    work(1);
    rowsLeft--;
  }
  log('the report is done');
});

// A key is pressed 12 ms after the start.
setTimeout(function key() {
  log('the key waited', now() - 12, 'ms');
  work(2);
}, 12);
