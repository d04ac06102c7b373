// The JavaScript half of <slicewise/promise.h>; promises.c is the other.
// biome-ignore-all lint/complexity/useLiteralKeys: quoted for Closure
// biome-ignore-all lint/complexity/useOptionalChain: too new for Emscripten 3.1.6

const swPromises = {
  /** By the address of their `sw_export`, while their scheduler lives. @type {Record<number, SwExport>} */
  exports: {},
  /** By the address of their `sw_call`, until they settle. @type {Record<number, SwCall>} */
  calls: {},
};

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
 * @param {any} options
 * @param {string} name
 * @returns {{ level: number, abortSignal?: AbortSignal }}
 */
function swReadOptions(options, name) {
  if (options === undefined || options === null) return swReadOptions({}, name);
  if (typeof options !== 'object') throw new TypeError(`${name}: the options must be an object`);
  const unknown = Object.keys(options).find((key) => key !== 'signal' && key !== 'priority');
  if (unknown) {
    throw new TypeError(`${name}: there is no option "${unknown}", only signal and priority`);
  }
  // The spellings that slicewise/tasks takes, each with its sw_priority.
  const spellings = [
    ['immediate', SW_PRIORITY_IMMEDIATE],
    ['user-blocking', SW_PRIORITY_USER_BLOCKING],
    ['normal', SW_PRIORITY_NORMAL, 'user-visible', undefined],
    ['low', SW_PRIORITY_LOW],
    ['idle', SW_PRIORITY_IDLE, 'background'],
  ];
  const spelling = spellings.find((each) => each.includes(options['priority']));
  if (!spelling) {
    const names = spellings.map((each) => each[0]).join(', ');
    throw new TypeError(`${name}: priority must be one of ${names}`);
  }
  const abortSignal = options['signal'];
  if (abortSignal && typeof abortSignal.addEventListener !== 'function') {
    throw new TypeError(`${name}: signal must be an AbortSignal`);
  }
  return { level: Number(spelling[1]), abortSignal };
}

/** @param {AbortSignal} [signal] */
function swAbortReason(signal) {
  if (signal && signal['reason'] !== undefined) return signal['reason'];
  return new DOMException('The task was cancelled', 'AbortError');
}

/**
 * Hands a call to C. Returns the address of its `sw_call`, or throws.
 * @param {SwExport} exported
 * @param {unknown[]} values
 * @param {number} level
 */
function swStartCall(exported, values, level) {
  const name = exported.name;
  const args = Array.from(exported.parameters, (letter, i) =>
    swToArgument(values[i], letter, `${name}: argument ${i + 1}`),
  );
  if (swHasExited()) throw new Error(`${name}: the program has exited or aborted`);
  if (swPromises.exports[exported.address] !== exported) {
    throw new Error(`${name}: the scheduler was destroyed`);
  }
  const address = dynCall('ii', exported.open, [exported.address]);
  if (!address) throw new Error(`${name}: out of memory`);
  args.forEach((arg) => {
    const room = dynCall('iidi', exported.add, [address, arg.number, arg.bytes.length]);
    if (room) HEAPU8.set(arg.bytes, room >>> 0);
  });
  const refusal = dynCall('iii', exported.start, [address, level]);
  if (refusal) throw new Error(`${name}: ${UTF8ToString(refusal)}`);
  return address;
}

/**
 * @param {SwExport} exported
 * @param {unknown[]} values The arguments, and perhaps the options.
 */
function swCallExport(exported, values) {
  return new Promise((resolve, reject) => {
    const options = swReadOptions(values[exported.parameters.length], exported.name);
    const abortSignal = options.abortSignal;
    if (abortSignal && abortSignal.aborted) throw swAbortReason(abortSignal);
    const address = swStartCall(exported, values, options.level);

    /** @type {(settle: (value: unknown) => void) => (value: unknown) => void} */
    const ending = (settle) => (value) => {
      delete swPromises.calls[address];
      swRemoveWait(wait);
      if (abortSignal) abortSignal.removeEventListener('abort', onAbort);
      settle(value);
    };
    const call = { result: undefined, fulfil: ending(resolve), fail: ending(reject) };
    const onAbort = () => {
      call.fail(swAbortReason(abortSignal));
      swCallC('vi', exported.cancel, [address]);
    };
    const wait = swAddWait({
      cancel: () => call.fail(new Error(`${exported.name}: the program has exited or aborted`)),
    });
    swPromises.calls[address] = call;
    if (abortSignal) abortSignal.addEventListener('abort', onAbort);
  });
}

/**
 * Not an assignment: with assertions, names such as `run` have a getter and no setter.
 * @param {string} name
 * @param {(...values: unknown[]) => Promise<unknown>} value
 */
function swDefine(name, value) {
  const property = { value, configurable: true, enumerable: true, writable: true };
  Object.defineProperty(Module, name, property);
}

/**
 * @param {number} address
 * @param {number} name
 * @param {number} parameters
 * @param {number} open
 * @param {number} add
 * @param {number} start
 * @param {number} cancel
 */
function swExport(address, name, parameters, open, add, start, cancel) {
  const exported = {
    address,
    name: UTF8ToString(name),
    parameters: UTF8ToString(parameters),
    open,
    add,
    start,
    cancel,
  };
  swPromises.exports[address] = exported;
  swDefine(exported.name, (...values) => swCallExport(exported, values));
}

/**
 * Stands in for an export that failed, unless the name has a function already.
 * @param {number} nameAddress
 * @param {number} cause
 */
function swExportRefusal(nameAddress, cause) {
  const name = UTF8ToString(nameAddress);
  const message = `${name} was not exported: ${UTF8ToString(cause)}`;
  const defined = Object.getOwnPropertyDescriptor(Module, name);
  if (!defined || !defined.value) swDefine(name, () => Promise.reject(new Error(message)));
}

/**
 * @param {number} address
 * @param {number} outcome An sw_outcome.
 */
function swSettle(address, outcome) {
  const call = swPromises.calls[address];
  if (!call) return;
  if (outcome === SW_OUTCOME_FINISHED) {
    call.fulfil(call.result);
  } else if (outcome === SW_OUTCOME_FAILED && swHost.thrown) {
    call.fail(swHost.thrown.error);
    swHost.thrown = null;
  } else {
    call.fail(swAbortReason());
  }
}

/**
 * @param {number} address
 * @param {unknown} result
 */
function swSetResult(address, result) {
  if (swPromises.calls[address]) swPromises.calls[address].result = result;
}

mergeInto(LibraryManager.library, {
  $swPromises: swPromises,
  $swToArgument: swToArgument,
  $swReadOptions: swReadOptions,
  $swAbortReason: swAbortReason,
  $swStartCall: swStartCall,
  $swStartCall__deps: ['$swCallC', '$swPromises', '$swToArgument', ...swIfKnown('$UTF8ToString')],
  $swCallExport: swCallExport,
  $swCallExport__deps: [
    '$swAbortReason',
    '$swAddWait',
    '$swReadOptions',
    '$swRemoveWait',
    '$swStartCall',
  ],
  $swDefine: swDefine,
  $swSetResult: swSetResult,
  $swSetResult__deps: ['$swPromises'],

  sw_js_export: swExport,
  sw_js_export__deps: ['$swCallExport', '$swDefine'],
  sw_js_export_refusal: swExportRefusal,
  sw_js_export_refusal__deps: ['$swDefine', ...swIfKnown('$UTF8ToString')],
  sw_js_forget_export: function forget(/** @type {number} */ address) {
    delete swPromises.exports[address];
  },
  sw_js_forget_export__deps: ['$swPromises'],
  sw_js_settle: swSettle,
  sw_js_settle__deps: ['$swAbortReason', '$swHost', '$swPromises'],
  /** @type {(address: number, message: number) => void} */
  sw_js_reject: function reject(address, message) {
    const call = swPromises.calls[address];
    if (call) call.fail(new Error(UTF8ToString(message)));
  },
  sw_js_reject__deps: ['$swPromises', ...swIfKnown('$UTF8ToString')],
  /** @type {(address: number, number: number) => void} */
  sw_js_set_result_number: function setNumber(address, number) {
    swSetResult(address, number);
  },
  sw_js_set_result_number__deps: ['$swSetResult'],
  /** @type {(address: number, text: number) => void} */
  sw_js_set_result_text: function setText(address, text) {
    swSetResult(address, text ? UTF8ToString(text) : null);
  },
  sw_js_set_result_text__deps: ['$swSetResult', ...swIfKnown('$UTF8ToString')],
  /** @type {(address: number, bytes: number, size: number) => void} */
  sw_js_set_result_bytes: function setBytes(address, bytes, size) {
    swSetResult(address, HEAPU8.slice(bytes >>> 0, (bytes >>> 0) + size));
  },
  sw_js_set_result_bytes__deps: ['$swSetResult'],
});
