/**
 * Keeps the screen on until the signal aborts. It does nothing over plain HTTP, which lacks the API.
 * @param {AbortSignal} signal
 */
export function stayAwake(signal) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;

  async function acquire() {
    if (document.hidden) return;
    // A refusal, as in battery saving, only lets the screen dim.
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (signal.aborted) lock?.release();
  }

  // The browser drops the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", acquire, { signal });
  signal.addEventListener("abort", () => lock?.release());
  acquire();
}
