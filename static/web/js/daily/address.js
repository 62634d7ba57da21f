/** @import { Game } from "../net/types.js" */

/**
 * The page with a game's daily deal at its top. The main games share one.
 * @param {Game} game
 */
export function dailyPath({ id, main }) {
  return main ? "/daily" : `/daily?game=${id}`;
}
