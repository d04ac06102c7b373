// The exports of <slicewise/promise.h>, and the start and end of their calls. promises.c is the
// other half.
// biome-ignore-all lint/complexity/useLiteralKeys: quoted for Closure
// biome-ignore-all lint/complexity/useOptionalChain: too new for Emscripten 3.1.6

const swPromises = {
  /** By the address of their `sw_export`, while their scheduler lives. @type {Record<number, SwExport>} */
  exports: {},
  /** By the address of their `sw_call`, until they settle. @type {Record<number, SwCall>} */
  calls: {},
};

/**
 * The calls that share a signal share a listener too: Node warns of an eleventh listener, and adding
 * one takes time in proportion to those already there.
 * @type {WeakMap<AbortSignal, { calls: Set<SwCall>, listener: () => void }>}
 */
const swSignals = new WeakMap();

/** Whether the call has yet to settle. Its address may be another's later. @param {SwCall} call */
function swIsOpen(call) {
  return swPromises.calls[call.address] === call;
}

/**
 * Rejects a call, and cancels its work.
 * @param {SwCall} call
 * @param {unknown} error
 */
function swStopCall(call, error) {
  if (!swIsOpen(call)) return;
  call.fail(error);
  swCallC('vi', call.exported.cancel, [call.address]);
}

/**
 * @param {SwCall} call
 * @param {AbortSignal & { priority?: unknown }} signal
 */
function swObeySignal(call, signal) {
  const level = swLevelOf(signal['priority']);
  try {
    if (signal.aborted) swStopCall(call, swAbortReason(signal));
    else if (call.options.followsSignal && level) {
      swCallC('vii', call.exported.setPriority, [call.address, level]);
    }
  } catch (error) {
    // A cleanup threw, and the signal's other calls must still hear.
    swThrowLater(error);
  }
}

/**
 * Makes a call obey a signal. Returns the function that ends this.
 * @param {SwCall} call
 * @param {AbortSignal} signal
 */
function swListen(call, signal) {
  const types = 'priority' in signal ? ['abort', 'prioritychange'] : ['abort'];
  const shared = swSignals.get(signal) || {
    calls: new Set(),
    listener: () => shared.calls.forEach((each) => void swObeySignal(each, signal)),
  };
  swSignals.set(signal, shared);
  if (shared.calls.size === 0) {
    types.forEach((type) => void signal.addEventListener(type, shared.listener));
  }
  shared.calls.add(call);
  return () => {
    shared.calls.delete(call);
    if (shared.calls.size > 0) return;
    types.forEach((type) => void signal.removeEventListener(type, shared.listener));
  };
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
 * @param {SwOptions} options
 */
function swStartCall(exported, values, options) {
  const name = exported.name;
  const args = Array.from(exported.parameters, (letter, i) =>
    swToArgument(values[i], letter, `${name}: argument ${i + 1}`),
  );
  if (options.traceName) args.push(swToArgument(options.traceName, 's', name));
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
  const refusal = dynCall('iii', exported.start, [address, options.level]);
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
    const address = swStartCall(exported, values, options);

    const end = () => {
      delete swPromises.calls[address];
      swRemoveWait(wait);
      stopListening();
      if (call.progress) clearTimeout(call.progress.timer);
    };
    /** @type {SwCall} */
    const call = {
      address,
      exported,
      options,
      result: undefined,
      progress: null,
      awaitArguments: [],
      awaiting: null,
      fulfil() {
        end();
        resolve(call.result);
      },
      fail(error) {
        end();
        reject(error);
        if (call.awaiting) call.awaiting.abort(error);
      },
    };
    const wait = swAddWait({
      cancel: () => call.fail(new Error(`${exported.name}: the program has exited or aborted`)),
    });
    const stopListening = abortSignal ? swListen(call, abortSignal) : () => {};
    swPromises.calls[address] = call;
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
 * @param {number} setPriority
 */
function swExport(address, name, parameters, open, add, start, cancel, setPriority) {
  const exported = {
    address,
    name: UTF8ToString(name),
    parameters: UTF8ToString(parameters),
    open,
    add,
    start,
    cancel,
    setPriority,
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
    swDeliverProgress(call);
    if (swIsOpen(call)) call.fulfil();
  } else if (outcome === SW_OUTCOME_FAILED && swHost.thrown) {
    call.fail(swHost.thrown.error);
    swHost.thrown = null;
  } else {
    call.fail(swAbortReason());
  }
}

mergeInto(LibraryManager.library, {
  $swPromises: swPromises,
  $swSignals: 'new WeakMap()',
  $swIsOpen: swIsOpen,
  $swIsOpen__deps: ['$swPromises'],
  $swStopCall: swStopCall,
  $swStopCall__deps: ['$swCallC', '$swIsOpen'],
  $swObeySignal: swObeySignal,
  $swObeySignal__deps: ['$swAbortReason', '$swLevelOf', '$swStopCall', '$swThrowLater'],
  $swListen: swListen,
  $swListen__deps: ['$swObeySignal', '$swSignals'],
  $swAbortReason: swAbortReason,
  $swStartCall: swStartCall,
  $swStartCall__deps: ['$swCallC', '$swPromises', '$swToArgument', ...swIfKnown('$UTF8ToString')],
  $swCallExport: swCallExport,
  $swCallExport__deps: [
    '$swAbortReason',
    '$swAddWait',
    '$swListen',
    '$swReadOptions',
    '$swRemoveWait',
    '$swStartCall',
  ],
  $swDefine: swDefine,

  sw_js_export: swExport,
  sw_js_export__deps: ['$swCallExport', '$swDefine'],
  sw_js_export_refusal: swExportRefusal,
  sw_js_export_refusal__deps: ['$swDefine', ...swIfKnown('$UTF8ToString')],
  sw_js_forget_export: function forget(/** @type {number} */ address) {
    delete swPromises.exports[address];
  },
  sw_js_forget_export__deps: ['$swPromises'],
  sw_js_settle: swSettle,
  sw_js_settle__deps: ['$swAbortReason', '$swDeliverProgress', '$swHost', '$swIsOpen'],
  /** @type {(address: number, message: number) => void} */
  sw_js_reject: function reject(address, message) {
    const call = swPromises.calls[address];
    if (call) call.fail(new Error(UTF8ToString(message)));
  },
  sw_js_reject__deps: ['$swPromises', ...swIfKnown('$UTF8ToString')],
  /** @type {(address: number, cause: number) => void} */
  sw_js_refuse: function refuse(address, cause) {
    const call = swPromises.calls[address];
    if (call) call.fail(new Error(`${call.exported.name}: ${UTF8ToString(cause)}`));
  },
  sw_js_refuse__deps: ['$swPromises', ...swIfKnown('$UTF8ToString')],
});
