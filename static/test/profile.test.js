import assert from "node:assert/strict";
import { test } from "node:test";
import { ratingTicks, statistics } from "../web/js/profile/numbers.js";

const values = (stats) => statistics(stats).map(([, value]) => value);

test("a figure that does not exist is a dash, and a true zero is a zero", () => {
  const none = { wins: 0, fastestMs: null, fewestMoves: null, currentStreak: 0, bestStreak: 1 };
  const streaks = ["0 days", "1 day"];
  assert.deepEqual(values({ ...none, played: 0, winRate: 0, bestScore: null }), [
    "0",
    "0",
    "–",
    "–",
    "–",
    "–",
    ...streaks,
  ]);
  assert.deepEqual(values({ ...none, played: 2, winRate: 0, bestScore: 0 }), [
    "2",
    "0",
    "0%",
    "–",
    "–",
    "0",
    ...streaks,
  ]);
});

test("the chart's scale encloses the ratings, even when they never change", () => {
  assert.deepEqual(ratingTicks([1500]), [1500, 1505]);
  assert.deepEqual(ratingTicks([1462, 1590, 1533]), [1450, 1500, 1550, 1600]);
  assert.deepEqual(ratingTicks([900, 2400]), [0, 1000, 2000, 3000]);
});
