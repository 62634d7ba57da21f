import assert from "node:assert/strict";
import { test } from "node:test";
import { curves, timeTicks } from "../web/js/results/curves.js";
import { verdict } from "../web/js/results/verdict.js";
import "./games-fixture.js";

const cleared = (name, place, timeMs) => ({
  playerId: name,
  name,
  place,
  timeMs,
  bestLeft: 0,
  state: "cleared",
});
const stuck = (name, place, bestLeft) => ({
  playerId: name,
  name,
  place,
  timeMs: null,
  bestLeft,
  state: "timed_out",
});

function hear(me, ...standings) {
  const { headline, detail, won } = verdict({ game: "exit", standings, dealWinnable: true }, me);
  return [headline, detail, won];
}

test("each person hears the result from where they stand", () => {
  const field = [cleared("Ann", 1, 61_230), cleared("Bo", 2, 62_730), stuck("Cy", 3, 8)];
  assert.deepEqual(hear("Ann", ...field), ["You win!", "Cleared in 1:01.23, 1.50 s ahead.", true]);
  assert.deepEqual(hear("Bo", ...field), ["Ann wins", "You came 2nd of 3, 1.50 s behind.", false]);
  assert.deepEqual(hear("Cy", ...field), ["Ann wins", "You came 3rd of 3, with 4 pairs left.", false]);
  assert.deepEqual(hear(null, ...field), ["Ann wins", "Cleared in 1:01.23.", false]);
});

test("a removed result wins nothing, and is not counted among the racers", () => {
  const cheat = { ...cleared("Cheat", 3, 12_000), unranked: { code: "removed" } };
  const field = [cheat, cleared("Ann", 1, 61_230), cleared("Bo", 2, 62_730)];
  assert.deepEqual(hear("Bo", ...field), ["Ann wins", "You came 2nd of 2, 1.50 s behind.", false]);
  assert.equal(hear("Cheat", ...field)[0], "Result removed");
  assert.equal(hear(null, cheat)[0], "Result removed");
});

test("a race that nobody cleared, or that had one racer, is not called a win", () => {
  assert.equal(hear("Ann", stuck("Ann", 1, 4), stuck("Bo", 2, 8))[0], "You got furthest");
  assert.deepEqual(hear("Ann", stuck("Ann", 1, 8), stuck("Bo", 1, 8)), [
    "A dead heat",
    "Nobody cleared the deal. You came joint 1st of 2.",
    false,
  ]);
  assert.equal(hear("Ann", stuck("Ann", 1, 52))[0], "Not cleared");
  assert.equal(hear("Ann", cleared("Ann", 1, 30_000)).join("|"), "Cleared!|Your time was 0:30.00.|true");
});

test("a curve falls on an undo, and runs to the end of the race only if its racer did", () => {
  const moves = [
    { atMs: 1000, left: 50 },
    { atMs: 2000, left: 52 },
  ];
  const lines = curves({
    durationMs: 30_000,
    standings: [{ ...stuck("Ann", 1, 50), state: "resigned" }, stuck("Bo", 1, 50), stuck("Cy", 3, 52)],
    runs: [
      { playerId: "Bo", moves },
      { playerId: "Ann", moves },
    ],
  });
  assert.deepEqual(
    lines.map(({ points }) => points.join(" ")),
    ["0,0 1000,2 2000,0", "0,0 1000,2 2000,0 30000,0", "0,0 30000,0"],
  );
});

test("time ticks are round and fit", () => {
  assert.deepEqual(timeTicks(95_000, 4), [0, 30_000, 60_000, 90_000]);
  assert.deepEqual(timeTicks(1_800_000, 3), [0, 600_000, 1_200_000, 1_800_000]);
  assert.deepEqual(
    timeTicks(9 * 86_400_000, 4),
    [0, 3, 6, 9].map((days) => days * 86_400_000),
  );
});
