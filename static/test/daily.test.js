import assert from "node:assert/strict";
import { test } from "node:test";
import { shareText, stretchesOf } from "../web/js/daily/summary.js";
import { addDays, formatWait, nextMidnight } from "../web/js/text/dates.js";

const moves = (...lefts) => lefts.map((left) => ({ left }));
const initials = (...lefts) =>
  stretchesOf(moves(...lefts))
    .map(([initial]) => initial)
    .join("");
const down = (from, to) => Array.from({ length: (from - to) / 2 + 1 }, (_, i) => from - 2 * i);

test("the picture marks what was played again and what was never reached", () => {
  assert.equal(initials(...down(50, 0)), "ccccccccccccc");
  assert.equal(initials(...down(50, 44), 46, ...down(44, 0)), "crccccccccccc");
  assert.equal(initials(...down(50, 42), 52, ...down(50, 36)), "rrrcuuuuuuuuu");
  assert.equal(initials(), "uuuuuuuuuuuuu");
});

test("cards that leave in ones and threes fill the same squares, and a draw or a shift marks none", () => {
  assert.equal(initials(52, 51, 51, 48, 48, 47, 44, 43), "ccuuuuuuuuuuu");
  assert.equal(initials(50, 47, 50, 47, 44, 41, 40), "rrcuuuuuuuuuu");
});

test("the shared text holds the day, the picture, the figures and the link, and nothing else", () => {
  const result = {
    gameName: "Exit",
    day: "2026-12-25",
    standing: { timeMs: 62_340, moves: 28, unranked: null },
    stretches: ["clean", "retraced", "unreached"],
    position: { rank: 3, size: 1200 },
    url: "http://lan/daily",
  };
  assert.equal(
    shareText(result),
    "Impatience daily · Exit · 25 December 2026\n🟩🟨⬜\n1:02.34 · 28 moves · 3rd of 1,200\nhttp://lan/daily",
  );
  const aided = { ...result, standing: { ...result.standing, unranked: { code: "aided" } }, position: null };
  assert.match(shareText(aided), /28 moves · unranked\n/);
});

test("days are UTC's, across a month's and a year's end", () => {
  assert.equal(addDays("2028-03-01", -1), "2028-02-29");
  assert.equal(nextMidnight("2026-12-31"), Date.UTC(2027, 0, 1));
});

test("a wait reads zero only when it is over", () => {
  assert.deepEqual([3_723_000, 1, 0, -5].map(formatWait), ["1:02:03", "0:00:01", "0:00:00", "0:00:00"]);
});
