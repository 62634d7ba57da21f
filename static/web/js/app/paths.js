// The addresses of pages that many others link to.
/** @import { Game, Person } from "../net/types.js" */

/** What the server calls someone who has deleted their profile, or is banned. */
const GONE = ["Deleted player", "Removed player"];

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
 * A racer's profile page, or null for a bot or a deleted or banned player, whom nobody can befriend or report.
 * @param {Person} person
 */
export function profilePath({ playerId, name, bot }) {
  return bot || GONE.includes(name) ? null : `/players/${playerId}`;
}
