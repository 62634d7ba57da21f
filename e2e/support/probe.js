/** Runs in every page before its own scripts, to keep what a test could not otherwise see or would miss. */
export function probe() {
  const kept = { announcements: [], roomSocket: null };
  globalThis.e2e = kept;

  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
    console.error(`CSP violation: ${violatedDirective} blocked ${blockedURI}`),
  );

  // An announcement leaves the page after a few seconds, which a slow poll could sleep through.
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (!target.matches?.("[aria-live]")) continue;
      for (const line of addedNodes) kept.announcements.push(line.textContent);
    }
  }).observe(document, { childList: true, subtree: true });

  globalThis.WebSocket = class extends WebSocket {
    constructor(url, protocols) {
      super(url, protocols);
      if (String(url).includes("/rooms/")) kept.roomSocket = this;
    }
  };
}
