// The polyfill installs itself on `self`, and only where the browser has no scheduler.
globalThis.self ??= globalThis;
delete globalThis.scheduler;
