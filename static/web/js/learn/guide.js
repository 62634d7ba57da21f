// The way into the guide. It is small, so that a page can import it without paying for the cards.
import { codeOf } from "../net/api.js";
import { hasLearned } from "../state/learned.js";

/**
 * True until this browser has finished or skipped a game's guide, or made a play in that game.
 * @param {string} gameId
 */
export function wantsGuide(gameId) {
  return !hasLearned(gameId);
}

/**
 * Teaches a game in a dialog, and resolves once that is finished or skipped. A guide that cannot be
 * loaded resolves at once, since it must never stand between a player and a race.
 * @param {string} gameId
 */
export async function showGuide(gameId) {
  const { pathname } = location;
  // It takes a moment to load, in which the page can be left or a race can begin.
  const inTime = () =>
    location.pathname === pathname && !document.querySelector("[data-table], dialog.guide");
  try {
    const { openGuide } = await import("./guide-dialog.js");
    await openGuide(gameId, inTime);
  } catch (error) {
    if (!codeOf(error)) reportError(error);
  }
}
