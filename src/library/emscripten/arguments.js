// Checks what a caller gives to an export of <slicewise/promise.h>.

/**
 * One argument as C takes it. Throws a TypeError unless it fits its parameter.
 * @param {unknown} value
 * @param {string} letter
 * @param {string} what Names the argument in a message.
 */
function swToArgument(value, letter, what) {
  if (letter === 'n') {
    if (typeof value !== 'number') throw new TypeError(`${what} must be a number`);
    return { number: value, bytes: new Uint8Array(0) };
  }
  if (letter === 's') {
    if (typeof value !== 'string') throw new TypeError(`${what} must be a string`);
    return { number: 0, bytes: new TextEncoder().encode(value) };
  }
  if (ArrayBuffer.isView(value)) {
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    // A view of the program's own memory would be emptied if making room for it grew that memory.
    return { number: 0, bytes: value.buffer === HEAPU8.buffer ? bytes.slice() : bytes };
  }
  // Not instanceof, which fails for a buffer from another frame.
  if (!/ArrayBuffer]$/.test(Object.prototype.toString.call(value))) {
    throw new TypeError(`${what} must be an ArrayBuffer, a typed array or a DataView`);
  }
  return { number: 0, bytes: new Uint8Array(/** @type {ArrayBuffer} */ (value)) };
}

/**
 * @param {any} given
 * @param {string} name
 * @returns {SwOptions}
 */
function swReadOptions(given, name) {
  const options = given === undefined || given === null ? {} : given;
  const keys = ['signal', 'priority', 'name', 'onProgress', 'onData', 'functions'];
  swShared.checkKeys(name, 'options', options, keys);
  /** @type {(key: string, kind: typeof swShared.STRING) => any} */
  const read = (key, kind) => {
    if (options[key] === null) return undefined;
    swShared.checkOptional(name, `options.${key}`, options[key], kind);
    return options[key];
  };

  const abortSignal = read('signal', swShared.SIGNAL);
  const followsSignal = options['priority'] === undefined;
  const urgency = followsSignal
    ? swShared.urgencyOf(abortSignal && abortSignal['priority']) || swShared.NORMAL
    : swShared.readPriority(name, 'options.priority', options['priority']);
  return {
    level: urgency.level,
    abortSignal,
    followsSignal,
    traceName: read('name', swShared.STRING),
    progressListener: read('onProgress', swShared.FUNCTION),
    dataListener: read('onData', swShared.FUNCTION),
    awaitable: read('functions', swShared.OBJECT) || {},
  };
}
