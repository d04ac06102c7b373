// Checks what a caller gives to an export of <slicewise/promise.h>.
// biome-ignore-all lint/complexity/useLiteralKeys: quoted for Closure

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

/** The sw_priority for a spelling that slicewise/tasks takes, or 0. @param {unknown} priority */
function swLevelOf(priority) {
  const spellings = [
    [SW_PRIORITY_IMMEDIATE, 'immediate'],
    [SW_PRIORITY_USER_BLOCKING, 'user-blocking'],
    [SW_PRIORITY_NORMAL, 'normal', 'user-visible'],
    [SW_PRIORITY_LOW, 'low'],
    [SW_PRIORITY_IDLE, 'idle', 'background'],
  ];
  const found = spellings.find((each) => each.some((spelling) => spelling === priority));
  return found ? Number(found[0]) : 0;
}

/**
 * @param {any} options
 * @param {string} name
 * @returns {SwOptions}
 */
function swReadOptions(options, name) {
  if (options === undefined || options === null) return swReadOptions({}, name);
  if (typeof options !== 'object') throw new TypeError(`${name}: the options must be an object`);
  const keys = ['signal', 'priority', 'name', 'onProgress', 'onData', 'functions'];
  const unknown = Object.keys(options).find((key) => !keys.includes(key));
  if (unknown) {
    throw new TypeError(`${name}: there is no option "${unknown}", only ${keys.join(', ')}`);
  }
  /** @type {(key: string, type: string) => any} */
  const read = (key, type) => {
    const value = options[key];
    if (value === undefined || value === null || typeof value === type) return value;
    throw new TypeError(`${name}: ${key} must be of the type ${type}`);
  };

  const abortSignal = options['signal'];
  if (abortSignal && typeof abortSignal.addEventListener !== 'function') {
    throw new TypeError(`${name}: signal must be an AbortSignal`);
  }
  const followsSignal = options['priority'] === undefined;
  const level = followsSignal
    ? swLevelOf(abortSignal ? abortSignal['priority'] : undefined) || SW_PRIORITY_NORMAL
    : swLevelOf(options['priority']);
  if (!level) {
    const names = 'immediate, user-blocking, normal, low, idle';
    throw new TypeError(`${name}: priority must be one of ${names}`);
  }
  return {
    level,
    abortSignal,
    followsSignal,
    traceName: read('name', 'string'),
    progressListener: read('onProgress', 'function'),
    dataListener: read('onData', 'function'),
    awaitable: read('functions', 'object') || {},
  };
}

mergeInto(LibraryManager.library, {
  $swToArgument: swToArgument,
  $swLevelOf: swLevelOf,
  $swReadOptions: swReadOptions,
  $swReadOptions__deps: ['$swLevelOf'],
});
