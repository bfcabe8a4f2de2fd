// Runs bundled modules. `config/bundles.py` puts this at the top of the bundle that every page has.

/** @typedef {(use: typeof run, fetch: typeof fetchAndRun) => object} Body */

/** @type {Map<string, Body>} */
const bodies = new Map();
/** @type {Map<string, object>} */
const exported = new Map();

/**
 * @param {string} name
 * @param {Body} body
 */
export function define(name, body) {
  bodies.set(name, body);
}

/**
 * @param {string} name
 * @returns {object | undefined}
 */
function run(name) {
  if (!exported.has(name)) {
    const body = bodies.get(name);
    if (!body) throw new Error(`${name} did not load.`);
    exported.set(name, body(run, fetchAndRun));
  }
  return exported.get(name);
}

/**
 * @param {string} name
 * @param {string[]} bundles
 */
async function fetchAndRun(name, bundles) {
  await Promise.all(bundles.map((address) => import(address)));
  return run(name);
}

// By now every bundle has come or failed. As with plain modules, one failure stops no other.
document.addEventListener("DOMContentLoaded", () => {
  for (const script of document.querySelectorAll("script[data-runs]")) {
    const name = script.getAttribute("data-runs") ?? "";
    try {
      if (bodies.has(name)) run(name);
    } catch (error) {
      reportError(error);
    }
  }
});
