import { isWarmUp } from "../app/held-room.js";
import { currentPath } from "../state/site.js";

/**
 * Notices what the player would lose if the page were taken from under them: text that they have typed, a dialog
 * with something unsaved, or a game that is not a warm-up.
 * @param {AbortSignal} signal
 * @returns {() => boolean} Whether there is any just now.
 */
export function watchForWork(signal) {
  /** @type {Set<HTMLInputElement>} */
  const typedIn = new Set();
  addEventListener(
    "input",
    ({ target }) => {
      const field = /** @type {HTMLInputElement} */ (target);
      if (field.matches(".input")) typedIn.add(field);
    },
    { signal },
  );

  return () => {
    const showing = /^\/r\/(\w+)/.exec(currentPath())?.[1] ?? "";
    const playing = document.body.classList.contains("at-table") && !isWarmUp(showing);
    const typing = [...typedIn].some((field) => field.value && field.offsetParent);
    return playing || typing || document.querySelector("dialog[data-unsaved]") !== null;
  };
}
