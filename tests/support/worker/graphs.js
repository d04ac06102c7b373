// Values that are hard to clone, and an exact comparison of clones.

const tagOf = (value) => Object.prototype.toString.call(value).slice(8, -1);

/** What a clone must keep of an object: a list of primitives and objects. */
function contentOf(object) {
  const tag = tagOf(object);
  if (ArrayBuffer.isView(object)) return [object.byteOffset, object.byteLength, object.buffer];
  if (tag === 'ArrayBuffer') return [object.maxByteLength, new Uint8Array(object).join()];
  if (tag === 'Map' || tag === 'Set') return [...object.entries()].flat(1);
  if (tag === 'Error') return [object.name, object.message, 'cause' in object, object.cause];
  if (tag === 'Blob') return [object.size, object.type];
  const descriptors = Reflect.ownKeys(object).flatMap((key) => {
    const { value, writable, enumerable } = Object.getOwnPropertyDescriptor(object, key);
    return [key, value, writable, enumerable];
  });
  const isPlain = tag === 'Object' || tag === 'Array';
  return isPlain ? descriptors : [String(tag === 'Date' ? +object : object), ...descriptors];
}

/** Throws unless both have the same contents, order and classes, and share objects in the same way. */
export function assertSameGraph(actual, expected, label = 'the value') {
  const partners = new Map();
  const used = new Set();
  const pairs = [[actual, expected]];
  function fail(what, [a, b]) {
    const show = (value) => (Object(value) === value ? tagOf(value) : String(value).slice(0, 80));
    throw new Error(`${label} differs in ${what}: ${show(a)} stands for ${show(b)}`);
  }
  for (const pair of pairs) {
    const [a, b] = pair;
    if (Object(a) !== a || Object(b) !== b) {
      if (!Object.is(a, b)) fail('a primitive', pair);
    } else if (partners.has(a) || used.has(b)) {
      if (partners.get(a) !== b) fail('what it shares', pair);
    } else {
      partners.set(a, b);
      used.add(b);
      if (Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) fail('a class', pair);
      const [first, second] = [contentOf(a), contentOf(b)];
      if (first.length !== second.length) fail('a size', pair);
      first.forEach((member, index) => void pairs.push([member, second[index]]));
    }
  }
}

class Point {
  #secret = 1;
  x = this.#secret;
  get y() {
    return 2;
  }
}

class Tagged {
  list = [];
  get [Symbol.toStringTag]() {
    return 'Event';
  }
}

class List extends Array {}

class Table extends Map {
  *entries() {}
}

const PRIMITIVES = [undefined, null, true, 0, -0, 7, 0.1, NaN, 2 ** 53, 5n, '', 'text', '\ud800é'];
const KEYS = ['a', 'b', 'id', '', '0', '12', '__proto__', 'constructor', 'toString', 'keys'];
const CONTAINERS = [
  ...[Object, Object, Array, Array, Map, Set, Point, Tagged, List, Table].map(
    (Class) => () => new Class(),
  ),
  () => Object.create(null),
  () => Object.create({ inherited: 1 }),
];

/** Against the standard, WebKit copies some built-in objects for each reference to them. */
const staysShared = (object) => new Set(structuredClone([object, object])).size === 1;

/** A graph with one collection of `size` members, which refer to each other at random. */
export function randomGraph(seed, size) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  function below(limit) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  }
  const pick = (list) => list[below(list.length)];
  const bytes = (length) => Uint8Array.from({ length }, () => below(256)).buffer;
  const buffers = [bytes(16), bytes(4000)];
  const objects = [...buffers];
  const leaves = [
    () => new Date(below(1e12)),
    () => Object.assign(new Date(0), { dropped: 1 }),
    () => /a+/giu,
    () => Object(pick([1, 'boxed', true, 3n])),
    () => new (pick([Uint8Array, Float32Array, DataView]))(pick(buffers), 4 * below(2), below(3)),
    () => Object.assign(new RangeError('wrong'), { code: 1 }),
    () => bytes(below(9)),
  ];

  function put(target, value, key = pick(KEYS)) {
    const field = { enumerable: true, configurable: true };
    if (target instanceof Map) target.set(below(2) ? key : member(0), value);
    else if (target instanceof Set) target.add(value);
    else if (Array.isArray(target) && below(50) > 0) target[target.length + !below(20)] = value;
    else if (below(9) === 0) Object.defineProperty(target, key, { ...field, get: () => value });
    else Object.defineProperty(target, key, { ...field, value, writable: true });
  }

  function member(depth) {
    const choice = below(10);
    if (choice < 4) return pick(PRIMITIVES);
    if (choice < 6 || depth === 0) return pick(objects);
    const object = pick(choice === 6 ? leaves : CONTAINERS)();
    if (choice > 6 || staysShared(object)) objects.push(object);
    if (choice > 6) for (let left = below(4); left > 0; left--) put(object, member(depth - 1));
    return object;
  }

  const [root, large] = [pick(CONTAINERS)(), CONTAINERS[seed % CONTAINERS.length]()];
  objects.push(root, large);
  put(root, member(3));
  put(root, { large });
  for (let index = 0; index < size; index++) put(large, member(2), `key ${index}`);
  return [root, large, member(3)];
}
