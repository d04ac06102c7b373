// React and Slicewise behind one interface. A node's state is the list of updates applied to it.
import { JSDOM } from 'jsdom';
import { createScheduler } from 'slicewise/create';
import { inspectLanes } from './load.js';
import { createWorld, peerScheduler } from './world.js';

const { window } = new JSDOM();
const { document } = window;
// No event is ever dispatched, and a listener would keep each scenario's React alive.
window.EventTarget.prototype.addEventListener = () => {};

export function slicewiseSubject({ timing, makeScheduler = createScheduler } = {}) {
  return (app) => {
    const world = createWorld(makeScheduler);
    const names = new Map();
    const nodes = new Map();
    const lanes = inspectLanes({ ...world, currentEvent: () => world.event }, (event) => {
      const name = names.get(event.root);
      if (event.type === 'render') app.rendering(name, event, lanes.stateOf(event.root).expired);
      if (event.type === 'commit') app.committing(name);
    });

    function add(parent, spec) {
      const node = parent.add({
        state: [],
        render(state) {
          app.render(spec, state, lanes.suspendOn);
          return state;
        },
        commit: (state) => app.commit(spec, state),
      });
      nodes.set(spec.name, node);
      for (const child of spec.children ?? []) add(node, child);
    }

    return {
      world,
      startTransition: lanes.startTransition,
      flushSync: lanes.flushSync,
      update: (name, update) => nodes.get(name).update((state) => [...state, update]),
      mount(name, specs) {
        const onError = (error) => app.errors.push(error);
        const root = lanes.createRoot({ timing, onError });
        names.set(root, name);
        for (const spec of specs) add(root, spec);
      },
    };
  };
}

// React visits the children of whatever renders; this keeps it from those that have no work.
const Below = ({ items }) => items;

function suspendReact(promise) {
  throw promise;
}

/**
 * The components put nothing in the DOM and have no effects, which keeps React from scheduling its
 * passive-effect tasks. A callback of setState stands for a node's commit.
 */
export function reactSubject(build) {
  return (app) => {
    const world = createWorld(peerScheduler(build.scheduler));
    Object.defineProperty(window, 'event', { configurable: true, get: () => world.event });
    const nameOf = (root) => root.containerInfo.id;
    const probe = {
      commit: (root) => app.committing(nameOf(root)),
      render(root, render) {
        const [lanes, applied, expired] = [render.lanes, render.applied, root.expiredLanes].map(
          build.toLanes19,
        );
        app.rendering(nameOf(root), { ...render, lanes, applied }, expired);
      },
    };
    const globals = {
      window,
      document: window.document,
      probe,
      queueMicrotask: world.queueMicrotask,
    };
    const { React, ReactDOM } = build.instantiate(world.scheduler, globals);
    const instances = new Map();

    // biome-ignore lint/correctness/noComponentHookFactories: each scenario has a React of its own
    class Node extends React.Component {
      state = { updates: [] };

      render() {
        instances.set(this.props.spec.name, this);
        app.render(this.props.spec, this.state.updates, suspendReact);
        return this.props.below;
      }
    }

    function element(spec) {
      const items = spec.children?.map(element) ?? [];
      const below = items.length > 0 ? React.createElement(Below, { items }) : null;
      return React.createElement(Node, { key: spec.name, spec, below });
    }

    return {
      world,
      internals: ReactDOM.internals,
      startTransition: React.startTransition,
      flushSync: ReactDOM.flushSync,
      update(name, update) {
        const node = instances.get(name);
        node.setState(
          ({ updates }) => ({ updates: [...updates, update] }),
          () => app.commit(node.props.spec, node.state.updates),
        );
      },
      mount(id, specs) {
        const container = Object.assign(document.createElement('div'), { id });
        const onUncaughtError = (error) => app.errors.push(error);
        ReactDOM.createRoot(container, { onUncaughtError }).render(specs.map(element));
      },
    };
  };
}
