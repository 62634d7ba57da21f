// A place is somewhere that a card can be played from. They are numbered in one order everywhere: the piles, then
// the waste and the stock if their last cards are free, then one for each card of the reserve.

/** @import { Card, Mechanics, Piles, Position } from "../net/types.js" */

/**
 * @typedef {object} Shape What a table has to have room for, so that nothing shifts as cards come and go.
 * @property {number[]} sizes the most cards in each pile
 * @property {number} stock the most in the stock and the waste together
 * @property {Card[]} reserve each card that is or will be in the reserve, in the order of their places
 */

/** @type {Shape} */
export const NO_SHAPE = { sizes: [], stock: 0, reserve: [] };

/**
 * A shape with room for a position and all that can follow it. It is the same object if it already had room.
 * @param {Position} position
 * @param {Mechanics} rules
 * @param {Shape} [shape]
 * @returns {Shape}
 */
export function shapeFor({ piles, stock = [], waste = [], reserve = [] }, rules, shape = NO_SHAPE) {
  const dealt = rules.stockRule === "piles";
  const spare = dealt && stock.length > piles.length ? stock.length % piles.length : 0;
  const deepest = dealt
    ? Math.max(...piles.map((pile) => pile.length)) + Math.ceil((stock.length - spare) / piles.length)
    : 0;
  const wider = {
    sizes: piles.map((pile, i) => Math.max(pile.length, deepest, shape.sizes[i] ?? 0)),
    stock: Math.max(shape.stock, stock.length + waste.length),
    reserve: [...new Set([...shape.reserve, ...reserve, ...stock.slice(0, spare).reverse()])],
  };
  return JSON.stringify(wider) === JSON.stringify(shape) ? shape : wider;
}

/**
 * The cards at each place. A squared pile needs only the card on top and the one that it would uncover.
 * @param {Position} position
 * @param {Mechanics} rules
 * @param {Shape} shape
 * @returns {Piles}
 */
export function placesOf({ piles, stock = [], waste = [], reserve = [] }, rules, shape) {
  return [
    ...piles,
    ...(rules.stockRule === "waste" ? [waste.slice(-2), stock.slice(-2)] : []),
    ...shape.reserve.map((card) => (reserve.includes(card) ? [card] : [])),
  ];
}

/**
 * @param {Mechanics} rules
 * @param {Shape} shape
 * @param {(pile: number) => string} [nameOf]
 */
export const placeNames = (rules, shape, nameOf = (pile) => `Pile ${pile + 1}`) => [
  ...shape.sizes.map((_, pile) => nameOf(pile)),
  ...(rules.stockRule === "waste" ? ["Waste", "Stock"] : []),
  ...shape.reserve.map((_, i) => `Reserve ${i + 1}`),
];
