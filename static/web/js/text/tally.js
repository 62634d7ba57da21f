// How a game's progress is counted for a player. The protocol counts cards, and a game whose cards only ever
// leave two at a time is told in pairs.

import { findGame } from "./describe.js";
import { plural } from "./format.js";

/** @param {string} game */
export const unitOf = (game) => (findGame(game).pairsOnly ? "pair" : "card");

/**
 * A number of cards in the game's unit: 52 is 26 in Exit, and 52 in Pyramid.
 * @param {string} game
 * @param {number} cards
 */
export const countOf = (game, cards) => (unitOf(game) === "pair" ? Math.ceil(cards / 2) : cards);

/**
 * "3 pairs" for 6 cards in Exit, and "6 cards" in Pyramid.
 * @param {string} game
 * @param {number} cards
 */
export const amountOf = (game, cards) => plural(countOf(game, cards), unitOf(game));
