import { withRoot } from "../state/site.js";

const ASK_EVERY_MS = 2000;
const ANSWER_WITHIN_MS = 6000;

/**
 * Polls `/readyz` until the server is back. Sockets cannot do the asking, because Firefox delays each one
 * after a failure, by up to a minute.
 * @param {() => void} onReady
 * @param {(status: number) => void} onNotReady Called when the HTTP status changes; 0 stands for no answer.
 * @returns {() => void} Stops polling.
 */
export function pollReadiness(onReady, onNotReady) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let next;
  /** @type {number | undefined} */
  let lastStatus;
  let stopped = false;

  function stop() {
    stopped = true;
    clearTimeout(next);
  }

  async function ask() {
    // A request into a dead link hangs, so the next does not wait for it. The jitter spreads a crowd's return.
    next = setTimeout(ask, ASK_EVERY_MS * (0.5 + Math.random() / 2));
    const response = await fetch(withRoot("/readyz"), {
      cache: "no-store",
      signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
    }).catch(() => null);
    if (stopped) return;
    const status = response?.status ?? 0;
    // A proxy may hide the route behind a 403 or a 404, which must not keep the player out.
    if (response && status < 500) {
      stop();
      onReady();
    } else if (status !== lastStatus) {
      lastStatus = status;
      onNotReady(status);
    }
  }

  ask();
  return stop;
}
