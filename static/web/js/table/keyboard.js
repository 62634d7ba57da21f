/** @import { createPlay } from "./play.js" */
/** @import { Run } from "./run.js" */

import { hasDraw } from "../cards/position.js";
import { getPref, setPref } from "../state/prefs.js";
import { intentOf } from "./keys.js";

/**
 * Plays the table by its keys.
 * @param {object} table
 * @param {() => Run | null} table.run
 * @param {() => ReturnType<typeof createPlay> | null} table.play Null while the cards cannot be touched.
 * @param {() => void} table.onHelp
 * @param {AbortSignal} signal
 */
export function createKeyboard(table, signal) {
  let used = !matchMedia("(hover: none) and (pointer: coarse)").matches;
  /** Whether the keyboard, and not a pointer, put the focus where it is. */
  let tabbed = false;

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.target instanceof HTMLInputElement) return;
    const intent = intentOf(event);
    if (event.key === "Tab" || event.key.startsWith("Arrow")) tabbed = true;
    else if (typeof intent === "number") tabbed = false;
    const run = table.run();
    // Space presses a button that has been tabbed to, as it does everywhere.
    const draws = run?.state === "racing" && hasDraw(run.rules) && !(event.key === " " && tabbed);
    if (intent === "draw" && !draws) return;
    const allowed = getPref("showKeys") || intent === "putDown";
    if (intent === undefined || !allowed || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    used = true;
    const play = table.play();
    if (typeof intent === "number") play?.piles.press(intent);
    else if (intent === "draw") play?.hand.draw();
    else if (intent === "putDown") play?.hand.putDown();
    else if (intent === "read") play?.readPiles();
    else if (intent === "mute") setPref("sound", !getPref("sound"));
    else if (intent === "help") table.onHelp();
    else play?.act(intent);
  }

  addEventListener("keydown", onKey, { signal });
  addEventListener("pointerdown", () => (tabbed = false), { signal });
  return {
    /** Whether to draw the keys on the piles and buttons. A touch screen gets them once one is pressed. */
    get shown() {
      return used && getPref("showKeys");
    },
  };
}
