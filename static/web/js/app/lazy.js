import { unreachable } from "../net/api.js";

const RELOADED_AT = "impatience.reloadedAt";
const RELOAD_GAP_MS = 30_000;

/**
 * Runs a dynamic import. After an upgrade the server no longer has this version's files, so if the import fails
 * while the server is up, the page reloads onto the new version, once. Otherwise the failure is passed on.
 * @template T
 * @param {() => Promise<T>} load
 * @returns {Promise<T>}
 */
export async function lazy(load) {
  try {
    return await load();
  } catch (error) {
    const health = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
    if (!health?.ok) throw unreachable();
    if (!claimReload()) throw error;
    location.reload();
    return new Promise(() => {});
  }
}

// Without storage nothing could stop a loop of reloads, so there are none.
function claimReload() {
  try {
    if (Math.abs(Date.now() - Number(sessionStorage.getItem(RELOADED_AT))) < RELOAD_GAP_MS) return false;
    sessionStorage.setItem(RELOADED_AT, String(Date.now()));
    return true;
  } catch {
    return false;
  }
}
