import { codeOf } from "../net/api.js";
import { currentPath } from "../state/site.js";
import { openGuide } from "./guide-dialog.js";

/**
 * Teaches a game in a dialog, and resolves once that has closed. A guide that cannot be loaded resolves at once, since
 * it must never stand between a player and a race.
 * @param {string} gameId
 * @param {() => boolean} [stillWanted] Asked once the guide has loaded.
 * @returns {Promise<boolean>} False if it was shown, and neither finished nor skipped.
 */
export async function showGuide(gameId, stillWanted = () => true) {
  const pathname = currentPath();
  // It takes a moment to load, in which the page can be left or a race can begin.
  const inTime = () =>
    stillWanted() && currentPath() === pathname && !document.querySelector("[data-table], dialog.guide");
  try {
    return await openGuide(gameId, inTime);
  } catch (error) {
    if (!codeOf(error)) reportError(error);
    return true;
  }
}
