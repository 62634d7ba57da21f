import { getPref, setPref } from "../state/prefs.js";

const REMEMBERED = 200;

/** @param {string} playerId */
export function isMuted(playerId) {
  return getPref("mutedPlayers").includes(playerId);
}

/**
 * Hides or shows a player's chat and reactions, in this browser only.
 * @param {string} playerId
 * @param {boolean} muted
 */
export function setMuted(playerId, muted) {
  const others = getPref("mutedPlayers").filter((id) => id !== playerId);
  setPref("mutedPlayers", muted ? [...others, playerId].slice(-REMEMBERED) : others);
}
