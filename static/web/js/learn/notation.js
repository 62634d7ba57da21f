// How lessons and puzzles write down their cards and plays.

/** @import { Play, Position, Rules } from "../net/types.js" */

/**
 * Piles are written "AS 7H | KD", each from its buried card to its exposed one. The stock is in the order that its
 * cards leave it.
 * @typedef {{ piles: string, stock?: string, waste?: string, reserve?: string, redeals?: number }} Sketch
 */

const readCards = (text = "") => text.split(" ").filter(Boolean);

/**
 * A small position, and the rules cut down to it: the top of a pyramid is itself a pyramid.
 * @param {Sketch} sketch
 * @param {Rules} rules
 * @returns {{ opening: Position, rules: Rules }}
 */
export function readSketch(sketch, rules) {
  const piles = sketch.piles.split("|").map(readCards);
  const covers = rules.covers
    ?.slice(0, piles.length)
    .map((over) => over.filter((pile) => pile < piles.length));
  const opening = {
    piles,
    stock: readCards(sketch.stock).reverse(),
    waste: readCards(sketch.waste),
    reserve: readCards(sketch.reserve),
    redeals: sketch.redeals ?? 0,
  };
  return { opening, rules: { ...rules, covers } };
}

/**
 * Reads "draw", "shift 8S" or the cards of a removal. A shift goes to the first empty pile.
 * @param {string} text
 * @param {Position} position
 * @returns {Play}
 */
export function readPlay(text, { piles }) {
  const [first, ...cards] = readCards(text);
  if (first === "draw") return { action: "draw" };
  if (first === "shift") return { action: "shift", cards, to: piles.findIndex((pile) => pile.length === 0) };
  return { action: "remove", cards: [first, ...cards] };
}
