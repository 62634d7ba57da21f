// A racer's position, and what each move does to it. The only rules are the `matches` that the
// server sends.

/** @import { Action, Play } from "../types.js" */

/**
 * @typedef {{action: Action, cards?: string[]}} Move
 * @typedef {object} Position
 * @property {string[][]} opening the piles as dealt
 * @property {Play[]} line the plays that lead from the opening to here
 * @property {boolean} resigned
 */

/**
 * @param {Position} position
 * @returns {string[][]}
 */
export function pilesOf({ opening, line }) {
  const gone = new Set(line.flatMap((play) => play.cards));
  return opening.map((pile) => pile.filter((card) => !gone.has(card)));
}

/** @param {string[][]} piles */
export const exposedCards = (piles) => piles.flatMap((pile) => pile.slice(-1));

/**
 * The sets of cards that can be removed now.
 * @param {string[][]} piles
 * @param {string[][]} matches
 */
export function openMatches(piles, matches) {
  const exposed = new Set(exposedCards(piles));
  return matches.filter((match) => match.every((card) => exposed.has(card)));
}

/**
 * Whether `cards`, in any order, are exactly one of `matches`.
 * @param {string[]} cards
 * @param {string[][]} matches
 */
export const isMatch = (cards, matches) =>
  matches.some((match) => match.length === cards.length && match.every((card) => cards.includes(card)));

/**
 * The position after a move. One that the position does not allow changes nothing, and neither do
 * a hint and a rescue, whose outcome only the server knows.
 * @param {Position} position
 * @param {Move} move
 * @param {string[][]} matches
 * @returns {Position}
 */
export function after(position, { action, cards = [] }, matches) {
  const { line } = position;
  switch (action) {
    case "remove":
      return isMatch(cards, openMatches(pilesOf(position), matches))
        ? { ...position, line: [...line, { action, cards }] }
        : position;
    case "undo":
      return { ...position, line: line.slice(0, -1) };
    case "restart":
      return { ...position, line: [] };
    case "resign":
      return { ...position, resigned: true };
    default:
      return position;
  }
}
