/** @import { Play, Result } from "../net/types.js" */
import { Recent } from "../state/recent.js";

/** @typedef {Play & { seq: number, after: string }} SavedMove `after` names the position that it was made in. */

/** More than the games that a player can have unfinished. */
const RACES_KEPT = 32;

/** @type {Recent<SavedMove[]>} */
const races = new Recent("moves", RACES_KEPT);

/**
 * Where a player's moves in one race outlive the tab, until the server is known to have them all.
 * @param {string} raceId
 * @param {string | null} playerId
 */
export function savedMoves(raceId, playerId) {
  return races.slot(`${raceId}.${playerId}`);
}

/**
 * How many moves were made in this browser that a finished race does not have.
 * @param {Pick<Result, "raceId" | "standings">} result
 * @param {string | null} me
 */
export function countLateMoves({ raceId, standings }, me) {
  const counted = standings.find(({ playerId }) => playerId === me)?.moves ?? 0;
  return (savedMoves(raceId, me).get() ?? []).filter(({ seq }) => seq > counted).length;
}
