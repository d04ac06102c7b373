// The code with which Chrome DevTools reads a trace. It needs two things that Node 20 lacks.
globalThis.DOMRect ??= class {};
Promise.withResolvers ??= () => {
  const resolvers = {};
  const promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
  return { promise, ...resolvers };
};
const { Handlers, TraceModel } = await import('@paulirish/trace_engine');

/** The threads and the custom tracks that the performance panel would show. */
export async function loadInDevTools(json) {
  const model = TraceModel.Model.createWithAllHandlers();
  await model.parse(JSON.parse(json).traceEvents);
  const { data } = model.parsedTrace();
  return { threads: Handlers.Threads.threadsInTrace(data), custom: data.ExtensionTraceData };
}
