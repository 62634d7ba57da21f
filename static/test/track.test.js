import assert from "node:assert/strict";
import { test } from "node:test";
import { inView, overtakes, racingFirst, rank } from "../web/js/watch/standings.js";

/** Ranks racers given as {name: fewest cards left} or {name: progress}. */
function ranked(field, previous) {
  const racers = Object.keys(field).map((name) => ({ playerId: name, name }));
  return rank(
    racers,
    (id) => (typeof field[id] === "number" ? { bestLeft: field[id] } : field[id]),
    previous,
  );
}
const names = (placings) => placings.map((placing) => placing.name).join(" ");

test("clears rank by time, the rest by their best, and equals share a place", () => {
  const placings = ranked({
    ann: { left: 52, bestLeft: 10 },
    bo: { bestLeft: 0, timeMs: 40_000 },
    cy: 10,
    di: undefined,
    ed: { bestLeft: 0, timeMs: null },
    flo: { bestLeft: 0, timeMs: 30_000 },
  });
  assert.deepEqual(
    placings.map(({ name, place }) => `${place} ${name}`),
    ["1 flo", "2 bo", "3 ed", "4 ann", "4 cy", "6 di"],
  );
});

test("drawing level is not an overtake, and going past is", () => {
  const behind = ranked({ me: 50, bo: 48 });
  const level = ranked({ me: 48, bo: 48 }, behind);
  const ahead = ranked({ me: 46, bo: 48 }, level);
  assert.deepEqual(overtakes(behind, level, "me"), { passed: [], passedBy: [] });
  assert.equal(names(overtakes(level, ahead, "me").passed), "bo");
  assert.equal(names(overtakes(level, ahead, "bo").passedBy), "me");
});

test("leaving the start line overtakes nobody", () => {
  const start = ranked({ bo: 52, me: 52 });
  const away = ranked({ bo: 52, me: 50 }, start);
  for (const id of ["me", "bo"]) assert.deepEqual(overtakes(start, away, id), { passed: [], passedBy: [] });
});

const crowd = ranked(Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`p${i + 1}`, i])));

test("a crowd shows its leaders and my neighbours", () => {
  assert.equal(names(inView(crowd, 8, "p50")), "p1 p2 p3 p48 p49 p50 p51 p52");
  assert.equal(names(inView(crowd, 5, "p100")), "p1 p2 p98 p99 p100");
  assert.equal(names(inView(crowd, 3)), "p1 p2 p3");
});

test("wherever I stand, every lane is filled once and one is mine", () => {
  for (const lanes of [3, 4, 5, 8, 12]) {
    for (const { playerId } of crowd) {
      const shown = new Set(inView(crowd, lanes, playerId).map((placing) => placing.playerId));
      assert.ok(shown.size === lanes && shown.has(playerId), `${playerId} in ${lanes} lanes`);
    }
  }
});

test("boards whose runs are over go last, and the rest keep their order", () => {
  const placings = ranked({
    ann: { bestLeft: 0, state: "cleared" },
    bo: 30,
    cy: { state: "resigned" },
    di: 10,
  });
  assert.deepEqual(racingFirst(["cy", "ann", "bo", "di"], placings), ["bo", "di", "cy", "ann"]);
});
