// What each play does to a position; see "Predicting plays" in docs/contributors/protocol.md. The only rules are
// those that the server sends, and no position is ever changed in place.

/** @import { Card, Mechanics, Play, Position, Rules } from "../net/types.js" */

/** @param {Position} position */
export const cardsOf = ({ piles, stock = [], waste = [], reserve = [] }) =>
  [piles, stock, waste, reserve].flat(2);

/** @type {(position: Position, pile: number, rules: Mechanics) => boolean} */
export const isCovered = ({ piles }, pile, { covers }) =>
  covers?.[pile]?.some((over) => piles[over].length > 0) ?? false;

/**
 * The cards that can be played.
 * @param {Position} position
 * @param {Mechanics} rules
 */
export function freeCards(position, rules) {
  const { piles, stock = [], waste = [], reserve = [] } = position;
  const open = piles.filter((_, pile) => !isCovered(position, pile, rules));
  if (rules.stockRule === "waste") open.push(waste, stock);
  return [...open.flatMap((pile) => pile.slice(-1)), ...reserve];
}

/**
 * The sets of cards that can be removed now.
 * @param {Position} position
 * @param {Rules} rules
 */
export function openMatches(position, rules) {
  const free = new Set(freeCards(position, rules));
  return rules.matches.filter((match) => match.every((card) => free.has(card)));
}

/**
 * Whether `cards`, in any order, are exactly one of `matches`.
 * @param {Card[]} cards
 * @param {Card[][]} matches
 */
export const isMatch = (cards, matches) =>
  matches.some((match) => match.length === cards.length && match.every((card) => cards.includes(card)));

/**
 * The legal plays that remove nothing: the shifts, then the draw.
 * @param {Position} position
 * @param {Mechanics} rules
 * @returns {Play[]}
 */
function rearrangements(position, rules) {
  const { piles, stock = [], waste = [], redeals } = position;
  /** @type {Play[]} */
  const plays = [];
  for (const [from, pile] of piles.entries()) {
    if (!rules.shifts || pile.length === 0 || isCovered(position, from, rules)) continue;
    for (const to of piles.keys()) {
      if (piles[to].length === 0) plays.push({ action: "shift", cards: pile.slice(-1), to });
    }
  }
  if (hasDraw(rules) && (stock.length > 0 || (waste.length > 0 && redeals))) plays.push({ action: "draw" });
  return plays;
}

/** @param {Mechanics} rules */
export const hasDraw = ({ stockRule }) => stockRule === "waste" || stockRule === "piles";

/**
 * @param {Position} position
 * @param {Play} play
 * @param {Rules} rules
 */
export function isLegal(position, { action, cards = [], to }, rules) {
  if (action === "remove") return isMatch(cards, openMatches(position, rules));
  return rearrangements(position, rules).some(
    (play) => play.action === action && play.to === to && String(play.cards ?? []) === String(cards),
  );
}

/**
 * The position after a legal play.
 * @param {Position} position
 * @param {Play} play
 * @param {Mechanics} rules
 * @returns {Position}
 */
export function apply(position, { action, cards, to }, rules) {
  const kept = (/** @type {Card[]} */ zone = []) => zone.filter((card) => !cards?.includes(card));
  const piles = position.piles.map(kept);
  const [stock, waste, reserve] = [position.stock, position.waste, position.reserve].map(kept);
  let { redeals = 0 } = position;
  const deal = (/** @type {Card[]} */ zone) => zone.push(...stock.splice(-1));

  if (action === "shift") {
    piles[Number(to)].push(...(cards ?? []));
  } else if (action === "remove") {
    if (rules.stockRule === "refill") piles.filter((pile) => pile.length === 0).forEach(deal);
  } else if (rules.stockRule === "piles") {
    piles.forEach(deal);
    if (stock.length < piles.length) reserve.push(...stock.splice(0).reverse());
  } else if (stock.length > 0) {
    deal(waste);
  } else {
    stock.push(...waste.splice(0).reverse());
    redeals--;
  }
  return { piles, stock, waste, reserve, redeals };
}

/** @type {(opening: Position, line: Play[], rules: Mechanics) => Position} */
export const positionAfter = (opening, line, rules) =>
  line.reduce((position, play) => apply(position, play, rules), opening);

/**
 * The plays that stand after a move. A hint and a rescue leave them alone, since only the server knows the outcome.
 * @param {Play[]} line
 * @param {Play} move
 */
export function lineAfter(line, move) {
  if (move.action === "undo") return line.slice(0, -1);
  if (move.action === "restart") return [];
  return ["remove", "draw", "shift"].includes(move.action) ? [...line, move] : line;
}

/**
 * Whether cards are left and none can be removed, now or after any draws and shifts.
 * @param {Position} position
 * @param {Rules} rules
 */
export function isDeadEnd(position, rules) {
  // A Map's iterator also visits what is added on the way, and setting a key again adds nothing.
  const reached = new Map([["", position]]);
  for (const each of reached.values()) {
    if (openMatches(each, rules).length > 0) return false;
    for (const play of rearrangements(each, rules)) {
      const next = apply(each, play, rules);
      reached.set(JSON.stringify(next), next);
    }
  }
  return cardsOf(position).length > 0;
}
