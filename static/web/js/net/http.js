// boot.js carries its own copy of this module, so what the two copies share is kept on the global object.

import { withRoot } from "../state/site.js";

const TIMEOUT_MS = 15_000;

const shared = /** @type {{ headStarts?: Map<string, Promise<Response | null>> }} */ (globalThis);

/**
 * Sends a request, unless `headStart` already has.
 * @param {string} method
 * @param {string} path Under /api/v1.
 * @param {object} [body]
 * @returns {Promise<Response | null>} Null if no answer came.
 */
export function send(method, path, body) {
  const key = `${method} ${path}`;
  const started = shared.headStarts?.get(key);
  shared.headStarts?.delete(key);
  if (started) return started;
  return fetch(withRoot(`/api/v1${path}`), {
    method,
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...(body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) }),
  }).catch(() => null);
}

/**
 * Sends GET requests before the code that wants them has arrived. Each answer is used once.
 * @param {string[]} paths
 */
export function headStart(paths) {
  shared.headStarts = new Map(paths.map((path) => [`GET ${path}`, send("GET", path)]));
}
