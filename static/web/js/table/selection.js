import { isMatch } from "../cards/position.js";

/**
 * @typedef {object} Pick
 * @property {"held" | "released" | "match" | "mismatch" | "drawn" | "shifted" | "refused"} outcome
 * @property {string[]} cards the cards that were tried together
 * @property {string[]} held the cards still in hand afterwards
 * @property {string} [why] it was refused
 */

/**
 * What comes of picking a card with others in hand. After a mismatch the new card is the one held,
 * so a change of mind takes one tap. A card that leaves alone does so whatever is in hand.
 * @param {string[]} held
 * @param {string} card
 * @param {string[][]} matches
 * @returns {Pick}
 */
export function pick(held, card, matches) {
  if (held.includes(card)) {
    return { outcome: "released", cards: [card], held: held.filter((other) => other !== card) };
  }
  const cards = [...held, card];
  if (isMatch(cards, matches)) return { outcome: "match", cards, held: [] };
  if (isMatch([card], matches)) return { outcome: "match", cards: [card], held: [] };
  if (held.length === 0 || partnersOf(held, matches).includes(card)) {
    return { outcome: "held", cards, held: cards };
  }
  return { outcome: "mismatch", cards, held: [card] };
}

/**
 * Every card that shares a match with all of those held.
 * @param {string[]} held
 * @param {string[][]} matches
 */
export function partnersOf(held, matches) {
  if (held.length === 0) return [];
  return matches
    .filter((match) => held.every((card) => match.includes(card)))
    .flatMap((match) => match.filter((card) => !held.includes(card)));
}
