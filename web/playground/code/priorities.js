// Guess the order of the log, then press Run.
scheduleCallback(LowPriority, function save() {
  log('save');
  work(3);
});

scheduleCallback(NormalPriority, function draw() {
  log('draw');
  work(4);
});

scheduleCallback(UserBlockingPriority, function key() {
  log('key');
  work(2);
});

log('the script ends');
