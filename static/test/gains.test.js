import assert from "node:assert/strict";
import { test } from "node:test";
import { marginOf } from "../web/js/challenge/margin.js";
import { gains, splits } from "../web/js/review/gains.js";
import { formatAccuracy } from "../web/js/review/words.js";
import { startReplay } from "./replay-fixture.js";
import "./games-fixture.js";

const times = (bars) => bars.map(({ ms }) => ms);

test("a dead end's time falls on the pair that it held up, and gains add up to the winning margin", () => {
  const [ann, bo] = startReplay().runs;
  assert.deepEqual(times(splits(bo)), [1500, 0, 13_500]);
  assert.deepEqual(times(gains(ann, bo)), [500, -1000, 10_500]);
});

test("the pair that a racer never reached counts only if it had already cost them time", () => {
  const stuck = startReplay().runs;
  assert.deepEqual(times(gains(stuck[0], stuck[2])), [3000, 15_000]);
  const cutShort = startReplay({ durationMs: 4500 }).runs;
  assert.deepEqual(times(gains(cutShort[0], cutShort[2])), [3000]);
});

test("only a run with no mistake is 100% accurate", () => {
  assert.deepEqual([1, 0.998, 0.5, null].map(formatAccuracy), ["100%", "99%", "50%", "–"]);
});

test("an attempt beats a ghost by time, or by pairs where the ghost never cleared, and not by drawing", () => {
  const cleared = (timeMs) => ({ timeMs, bestLeft: 0 });
  const stuck = (bestLeft) => ({ timeMs: null, bestLeft });
  const cases = [
    [cleared(30_000), cleared(31_500), true, "Beat it by 1.50 s"],
    [cleared(30_000), cleared(30_000), false, "Level"],
    [cleared(100_000), cleared(30_000), false, "1:10 slower"],
    [stuck(2), cleared(30_000), false, "Did not clear"],
    [cleared(90_000), stuck(2), true, "Beat it by 1 pair"],
    [stuck(10), stuck(6), false, "2 pairs short"],
  ];
  for (const [attempt, ghost, beat, text] of cases)
    assert.deepEqual(marginOf(attempt, ghost, "exit"), { beat, text });
});
