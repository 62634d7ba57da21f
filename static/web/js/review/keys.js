/** @import { Replay } from "./replay.js" */
import { getPref } from "../state/prefs.js";
import { shortcutKey } from "../ui/keyboard.js";
import { SPEEDS } from "./replay.js";

/**
 * Drives a replay from the keyboard.
 * @param {Replay} replay
 * @param {HTMLElement} theatre Keys that would otherwise scroll the page count only from inside it.
 * @param {AbortSignal} signal
 */
export function listenToKeys(replay, theatre, signal) {
  /** @param {number} by */
  const shiftSpeed = (by) => replay.setSpeed(SPEEDS[SPEEDS.indexOf(replay.speed) + by] ?? replay.speed);
  /** @param {number} by */
  const shiftRacer = (by) => {
    const { runs, run } = replay;
    replay.follow(runs[(runs.indexOf(run) + by + runs.length) % runs.length].playerId);
  };

  /** @type {Record<string, (() => void) | undefined>} */
  const characters = {
    "+": () => shiftSpeed(1),
    "=": () => shiftSpeed(1),
    "-": () => shiftSpeed(-1),
    "[": () => shiftRacer(-1),
    "]": () => shiftRacer(1),
  };

  /** @param {KeyboardEvent} event */
  function commandOf({ key, code, shiftKey, target }) {
    const focused = target instanceof Element ? target : theatre;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const direction = key === "ArrowLeft" ? -1 : 1;
      return () => (shiftKey ? replay.skipToMistake(direction) : replay.step(direction));
    }
    if (key === " ") return !focused.closest("button") && (() => replay.togglePlaying());
    if (key === "Home") return theatre.contains(focused) && (() => replay.goTo(0));
    if (key === "End") return theatre.contains(focused) && (() => replay.goTo(Infinity, Infinity));
    return getPref("showKeys") && characters[shortcutKey({ key, code, shiftKey })];
  }

  addEventListener(
    "keydown",
    (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
      const command = commandOf(event);
      if (!command) return;
      event.preventDefault();
      command();
    },
    { signal },
  );
}
