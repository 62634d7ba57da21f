/** How long a room has the connection and the processor to itself, once it is drawn. */
const CARDS_FIRST_MS = 1000;

/** Resolves once the visitor has what they came for, which is when work that no page waits for may begin. */
export function afterFirstView() {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  return new Promise((resolve) => {
    const changes = new MutationObserver(() => {
      if (main.querySelector(".loading")) return;
      changes.disconnect();
      setTimeout(resolve, main.querySelector(".room-page") ? CARDS_FIRST_MS : 0);
    });
    changes.observe(main, { childList: true, subtree: true });
  });
}
