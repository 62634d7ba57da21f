// The addresses of pages that many others link to.
/** @import { Game, Person } from "../net/types.js" */

/** What the server calls someone who has deleted their profile. */
const DELETED = "Deleted player";

/**
 * The home page with a game chosen. Play now offers only the main games.
 * @param {Game} game
 */
export function homePath({ id, main }) {
  return main ? `/?game=${id}` : "/";
}

/**
 * The page with a game's daily deal at its top.
 * @param {string} gameId
 */
export function dailyPath(gameId) {
  return `/daily?game=${gameId}`;
}

/**
 * A racer's profile page, or null for a bot or a deleted player, who have none.
 * @param {Person} person
 */
export function profilePath({ playerId, name, bot }) {
  return bot || name === DELETED ? null : `/players/${playerId}`;
}
