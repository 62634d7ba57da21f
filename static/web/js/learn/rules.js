/** @import { Game, Rules } from "../types.js" */
import { api } from "../api.js";

/** @typedef {Game & Rules} GameRules */

/**
 * @param {string} gameId
 * @returns {Promise<GameRules>}
 */
export async function loadRules(gameId) {
  return (await api("GET", `/games/${gameId}`)).game;
}

/**
 * Reads piles written as "AS 7H | KD", each from its buried card to its exposed one.
 * @param {string} layout
 */
export const readPiles = (layout) => layout.split("|").map((pile) => pile.trim().split(" "));
