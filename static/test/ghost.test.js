import assert from "node:assert/strict";
import { test } from "node:test";
import { ghostAt } from "../web/js/table/ghost.js";
import { formatClock } from "../web/js/text/format.js";

test("a ghost repeats its run, undo and all, and ends as it did", () => {
  const ghost = { state: "resigned", bestLeft: 48, timeMs: null };
  const moves = [50, 48, 50, 50].map((left, i) => ({ atMs: 1000 * (i + 1), left }));
  const at = (ms) => Object.values(ghostAt(ghost, moves, ms));
  assert.deepEqual(at(-3000), [52, 52, "racing", null]);
  assert.deepEqual(at(2000), [48, 48, "racing", null]);
  assert.deepEqual(at(3999), [50, 48, "racing", null]);
  assert.deepEqual(at(4000), [50, 48, "resigned", null]);
});

test("a ghost whose moves have expired keeps an even pace, and clears on its time exactly", () => {
  const at = (ms) => Object.values(ghostAt({ state: "cleared", bestLeft: 0, timeMs: 52_000 }, null, ms));
  assert.deepEqual(at(1999), [52, 52, "racing", null]);
  assert.deepEqual(at(26_000), [26, 26, "racing", null]);
  assert.deepEqual(at(51_999), [2, 2, "racing", null]);
  assert.deepEqual(at(52_000), [0, 0, "cleared", 52_000]);
});

test("an untimed clock runs on into hours and days", () => {
  const times = [-500, 3_599_999, 3_600_000, 36_247_000, 86_399_999, 86_400_000, 3_070_000_000];
  assert.deepEqual(times.map(formatClock), [
    "0:00",
    "59:59",
    "1:00:00",
    "10:04:07",
    "23:59:59",
    "1d 0h",
    "35d 12h",
  ]);
});
