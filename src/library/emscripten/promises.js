// The exports of <slicewise/promise.h>, and the start and end of their calls. promises.c is the
// other half.

const swPromises = {
  /** By the address of their `sw_export`, while their scheduler lives. @type {Record<number, SwExport>} */
  exports: {},
  /** By the address of their `sw_call`, until they settle. @type {Record<number, SwCall>} */
  calls: {},
};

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
 * Makes a call follow its signal's abort and priority. Returns the function that ends this.
 * @param {SwCall} call
 * @param {AbortSignal & { priority?: unknown }} signal
 */
function swFollowSignal(call, signal) {
  const stopOnAbort = () => {
    if (!signal.aborted) return;
    try {
      swStopCall(call, swShared.reasonOf(signal));
    } catch (error) {
      // A cleanup threw, and the signal's other handlers must still be called.
      swThrowLater(error);
    }
  };
  const setPriority = () => {
    const urgency = swShared.urgencyOf(signal['priority']);
    if (urgency) swCallC('vii', call.exported.setPriority, [call.address, urgency.level]);
  };
  const removers = [swShared.onAbort(signal, stopOnAbort)];
  if (call.options.followsSignal && 'priority' in signal) {
    removers.push(swShared.onPriorityChange(signal, setPriority));
  }
  return () => removers.forEach((remove) => void remove());
}

/**
 * Called before each turn, since another listener can stop the abort event before it reaches ours.
 * @param {number} address
 */
function sw_js_stop_if_aborted(address) {
  const call = swPromises.calls[address];
  const signal = call && call.options.abortSignal;
  if (signal && signal.aborted) swStopCall(call, swShared.reasonOf(signal));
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
    if (abortSignal && abortSignal.aborted) throw swShared.reasonOf(abortSignal);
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
    const stopListening = abortSignal ? swFollowSignal(call, abortSignal) : () => {};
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
function sw_js_export(address, name, parameters, open, add, start, cancel, setPriority) {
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
 * Defines a function that rejects for an export that failed, unless the name has a function.
 * @param {number} nameAddress
 * @param {number} cause
 */
function sw_js_export_refusal(nameAddress, cause) {
  const name = UTF8ToString(nameAddress);
  const message = `${name} was not exported: ${UTF8ToString(cause)}`;
  const defined = Object.getOwnPropertyDescriptor(Module, name);
  if (!defined || !defined.value) swDefine(name, () => Promise.reject(new Error(message)));
}

/**
 * @param {number} address
 * @param {number} outcome An sw_outcome.
 */
function sw_js_settle(address, outcome) {
  const call = swPromises.calls[address];
  if (!call) return;
  if (outcome === SW_OUTCOME_FINISHED) {
    swDeliverProgress(call);
    if (swIsOpen(call)) call.fulfil();
  } else if (outcome === SW_OUTCOME_FAILED && swHost.thrown) {
    call.fail(swHost.thrown.error);
    swHost.thrown = null;
  } else {
    call.fail(swShared.abortError('The task was cancelled'));
  }
}

/** @type {(address: number, message: number) => void} */
function sw_js_reject(address, message) {
  const call = swPromises.calls[address];
  if (call) call.fail(new Error(UTF8ToString(message)));
}

/** @type {(address: number, cause: number) => void} */
function sw_js_refuse(address, cause) {
  const call = swPromises.calls[address];
  if (call) call.fail(new Error(`${call.exported.name}: ${UTF8ToString(cause)}`));
}

/** @param {number} address */
function sw_js_forget_export(address) {
  delete swPromises.exports[address];
}
