import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { heightFor, LEAST_CARD } from "../web/js/cards/geometry.js";
import { PILES } from "../web/js/cards/layout.js";
import { placeNames } from "../web/js/cards/places.js";

const FOLDER = new URL("../web/js/cards/layouts/", import.meta.url);
const load = async (game) => (await import(new URL(`${game}.js`, FOLDER))).layout;
const shape = (piles, size, stock, reserve) => ({
  sizes: Array(piles).fill(size),
  stock,
  reserve: Array(reserve).fill(""),
});

const GAMES = {
  nestor: [shape(8, 6, 0, 4), {}],
  pyramid: [shape(28, 1, 24, 0), { stockRule: "waste" }],
  baroness: [shape(5, 10, 47, 2), { stockRule: "piles" }],
  elevens: [shape(9, 1, 43, 0), { stockRule: "refill" }],
};

/** What a full track leaves for the cards at 360 by 640, 844 by 390 and 1440 by 900. */
const STAGES = [
  [352, 376],
  [818, 216],
  [1390, 450],
];

test("every layout is tested", () => {
  const files = ["any", ...Object.keys(GAMES)].map((game) => `${game}.js`);
  assert.deepEqual(readdirSync(FOLDER).sort(), files.sort());
});

for (const [game, [dealt, rules]] of Object.entries(GAMES)) {
  for (const name of [game, "any"]) {
    test(`${game} in the ${name} layout has room for every card in any space`, async () => {
      const layout = await load(name);
      for (let width = 150; width <= 2600; width += 173) {
        for (let height = 120; height <= 1400; height += 131) {
          const { cardWidth, slots, queue = [], draw = [] } = layout.arrange(dealt, width, height, 0, rules);
          assert.deepEqual([slots.length, queue.length], [placeNames(rules, dealt).length, dealt.stock]);
          for (const box of [slots, queue, draw].flat()) {
            const inside =
              box.x >= 0 && box.y >= 0 && box.x + box.width <= width + 1 && box.y + box.height <= height + 1;
            assert.ok(inside && cardWidth > 0, `${width}x${height}`);
          }
        }
      }
    });
  }

  test(`${game} has targets for a finger and a stock that can be read`, async () => {
    const layout = await load(game);
    for (const [width, height] of STAGES) {
      const { cardWidth, gap, queue = [], draw } = layout.arrange(dealt, width, height, 0, rules);
      assert.ok(cardWidth + gap >= 44 && (draw?.width ?? 44) >= 44, `${cardWidth} px at ${width}`);
      // Baroness's two cards for the reserve wait in slots as narrow as a card.
      for (const cell of game === "baroness" ? queue.slice(0, -2) : queue)
        assert.ok(cell.width >= 33 && cell.height >= 18, `${cell.width} by ${cell.height} at ${width}`);
    }
  });
}

test("every game has cards of the least width, in any space as high as it asks for", async () => {
  const related = Object.entries(GAMES).map(async ([game, [dealt, rules]]) => [
    game,
    await load(game),
    dealt,
    rules,
  ]);
  const main = [
    ["fourteen", PILES, { sizes: [5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4] }],
    ["exit", PILES, { sizes: [5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 2] }],
  ];
  for (const [game, layout, dealt, rules] of [...main, ...(await Promise.all(related))]) {
    for (let width = 232; width <= 700; width += 29) {
      const cardWidthAt = (height) => layout.arrange(dealt, width, height, 30, rules).cardWidth;
      const least = heightFor(cardWidthAt, LEAST_CARD);
      assert.ok(least < 250, `${game} asks for ${least} px at ${width}`);
      for (let height = least; height < 300; height += 5)
        assert.ok(cardWidthAt(height) >= 24, `${game} at ${width}x${height}`);
    }
  }
});

test("a pyramid's places share a key only along a line where each covers the one before", async () => {
  const { keyOf } = await load("pyramid");
  const keys = Array.from({ length: 30 }, (_, place) => keyOf(place, GAMES.pyramid[0]) + 1);
  assert.equal(keys.join(""), "1 12 123 1234 12345 123456 1234567 89".replaceAll(" ", ""));
});
