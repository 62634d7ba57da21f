import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut } from "../web/js/cards/geometry.js";

const GAMES = {
  fourteen: [5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4],
  exit: [5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 2],
};

for (const [game, sizes] of Object.entries(GAMES)) {
  test(`${game}: piles stay inside any space, apart, with every index showing`, () => {
    for (let width = 200; width <= 2600; width += 73) {
      for (let height = 150; height <= 1400; height += 61) {
        const { cardWidth, step, slots } = layOut(sizes, width, height, 20);
        const where = `${width}x${height}`;
        assert.ok(step >= cardWidth * 0.389, where);
        slots.forEach((a, i) => {
          assert.ok(a.x >= 0 && a.x + cardWidth <= width, where);
          assert.ok(a.y >= 0 && a.y + a.height + 20 <= height + 1, where);
          for (const b of slots.slice(i + 1)) {
            assert.ok(b.x >= a.x + cardWidth || b.y >= a.y + a.height, where);
          }
        });
      }
    }
  });

  test(`${game}: a desktop's one row fans out to use its height, and a phone's two stay close`, () => {
    const desktop = layOut(sizes, 1390, 600);
    assert.ok(desktop.slots[0].height > 0.7 * 600);
    const phone = layOut(sizes, 348, 600);
    assert.ok(phone.step < phone.cardWidth / 2);
  });

  test(`${game}: a phone gets two rows upright and one on its side, with cards to fit a finger`, () => {
    for (const [width, height, rows] of [
      [348, 350, 2],
      [828, 200, 1],
    ]) {
      const { cardWidth, slots } = layOut(sizes, width, height);
      assert.equal(new Set(slots.map((slot) => slot.y)).size, rows);
      assert.ok(cardWidth >= 44);
    }
  });
}

test("a late position keeps to a desktop's one row, although two would make its cards larger", () => {
  const { slots } = layOut([0, 2, 0, 0, 0, 3, 2, 2, 1, 0, 2, 0], 1390, 660);
  assert.equal(new Set(slots.map((slot) => slot.y)).size, 1);
});
