import assert from "node:assert/strict";
import { test } from "node:test";
import { placesOf, shapeFor } from "../web/js/cards/places.js";
import { apply, freeCards, isDeadEnd, isLegal } from "../web/js/cards/position.js";
import { piles, remove } from "./table-fixture.js";

const matches = piles("KS | AS QS | 6H 7H | JD QD KD");
const cards = (text) => piles(text)[0];
const DRAW = { action: "draw" };
const shift = (card, to) => ({ action: "shift", cards: [card], to });

const WASTE = { matches, stockRule: "waste", covers: [[1, 2], [], []] };
const DEALT = { matches, stockRule: "piles", shifts: true };

test("a card is free once those over it have gone, and so are the tops of the waste and stock", () => {
  const position = { piles: piles("KS | AS |"), stock: cards("2C QS"), waste: cards("3C 4C") };
  assert.deepEqual(freeCards(position, WASTE), ["AS", "4C", "QS"]);
  assert.equal(isLegal(position, remove("KS"), WASTE), false);
  assert.equal(isLegal(apply(position, remove("AS", "QS"), WASTE), remove("KS"), WASTE), true);
});

test("a redeal restores the stock's order, and the last pass has none", () => {
  let position = { piles: piles("KS | AS |"), stock: cards("2C 3C"), redeals: 1 };
  for (let i = 0; i < 3; i++) position = apply(position, DRAW, WASTE);
  assert.deepEqual([position.stock, position.waste, position.redeals], [["2C", "3C"], [], 0]);
  for (let i = 0; i < 2; i++) position = apply(position, DRAW, WASTE);
  assert.equal(isLegal(position, DRAW, WASTE), false);
});

test("the last deal lays out the spare cards, each in a place that it keeps", () => {
  const opening = { piles: piles("AS | | 2C"), stock: cards("3C QS 4C 5C 6C") };
  const shape = shapeFor(opening, DEALT);
  const dealt = apply(opening, DRAW, DEALT);
  assert.deepEqual(placesOf(dealt, DEALT, shape), piles("AS 6C | 5C | 2C 4C | QS | 3C"));
  assert.deepEqual(placesOf(apply(dealt, remove("QS"), DEALT), DEALT, shape).slice(3), [[], ["3C"]]);
  assert.equal(shapeFor(dealt, DEALT, shape), shape);
});

test("only a pile's free card shifts, and only to an empty pile", () => {
  const position = { piles: piles("AS 2C | | 3C"), reserve: ["4C"] };
  assert.deepEqual(apply(position, shift("2C", 1), DEALT).piles, piles("AS | 2C | 3C"));
  const legal = (play, rules = DEALT) => isLegal(position, play, rules);
  assert.equal(legal(shift("2C", 1)), true);
  for (const play of [shift("AS", 1), shift("4C", 1), shift("2C", 2)]) assert.equal(legal(play), false);
  assert.equal(legal(shift("2C", 1), { matches }), false);
});

test("a refill fills the gaps in order while the stock lasts, and cannot be drawn", () => {
  const rules = { matches, stockRule: "refill" };
  const position = { piles: piles("KD | 2C | JD | QD"), stock: cards("3C 4C") };
  assert.deepEqual(apply(position, remove("JD", "QD", "KD"), rules).piles, piles("4C | 2C | 3C |"));
  assert.equal(isLegal(position, DRAW, rules), false);
});

for (const [name, rules, position, dead] of [
  ["draws that lead nowhere", WASTE, { piles: piles("KS | AS |"), stock: cards("2C 3C"), redeals: 2 }, true],
  [
    "a partner that a redeal brings back",
    WASTE,
    { piles: piles("KS | AS |"), waste: cards("QS 2C"), redeals: 1 },
    false,
  ],
  ["the same partner on the last pass", WASTE, { piles: piles("KS | AS |"), waste: cards("QS 2C") }, true],
  ["shifts that go round in circles", DEALT, { piles: piles("2C | | 3C") }, true],
  ["a pair that two shifts uncover", DEALT, { piles: piles("6H 2C | 7H 3C | |") }, false],
  ["the same pair with room for one shift", DEALT, { piles: piles("6H 2C | 7H 3C |") }, true],
  ["a cleared table", DEALT, { piles: piles("| |") }, false],
]) {
  test(`${name}: ${dead ? "a" : "no"} dead end`, () => assert.equal(isDeadEnd(position, rules), dead));
}
