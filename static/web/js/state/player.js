import { getPref, onPref } from "./prefs.js";

/**
 * Runs `start` for the browser's player now, and again whenever any tab makes it another player, or none.
 * @param {(playerId: string | null) => (() => void) | undefined} start Returns what undoes it.
 * @returns {() => void} Stops, and undoes the last run.
 */
export function withEachPlayer(start) {
  /** @type {string | null} */
  let current = getPref("playingAs")[0] ?? null;
  let undo = start(current);
  const stop = onPref("playingAs", ([playerId = null]) => {
    if (playerId === current) return;
    current = playerId;
    undo?.();
    undo = start(current);
  });
  return () => {
    stop();
    undo?.();
  };
}
