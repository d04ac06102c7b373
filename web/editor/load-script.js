/**
 * The scripts that js/tools/page.js builds beside the page's own, and what each exports.
 * @typedef {object} Scripts
 * @property {typeof import('./codemirror.js')} editor
 * @property {typeof import('../sandbox/launch.js')} sandbox
 */

/** @type {Map<string, Promise<any>>} */
const loading = new Map();

/**
 * Loads a script once, or again after a failure. It is a classic script, since a page that was
 * opened from a file may not import modules.
 * @template {keyof Scripts} Name
 * @param {Name} name
 * @returns {Promise<Scripts[Name]>}
 */
export function loadScript(name) {
  const promise =
    loading.get(name) ??
    new Promise((resolve, reject) => {
      const script = document.createElement('script');
      script.src = `${name}.js`;
      script.onload = () => resolve(Reflect.get(window, `slicewise_${name}`));
      script.onerror = () => {
        loading.delete(name);
        script.remove();
        reject(new Error(`${name}.js could not be loaded. Check the connection, and try again.`));
      };
      document.head.append(script);
    });
  loading.set(name, promise);
  return promise;
}
