import assert from "node:assert/strict";
import { test } from "node:test";
import { withGhost } from "../web/js/review/ghost-run.js";
import { Replay } from "../web/js/review/replay.js";
import { log, MISTAKE, OPENING } from "./replay-fixture.js";
import { remove } from "./table-fixture.js";

/** A race in which Ann takes one pair. */
function race(raceId, durationMs, result, mistakes = []) {
  const record = {
    raceId,
    durationMs,
    opening: { piles: OPENING },
    ghost: { raceId: "past", playerId: "ann" },
    standings: [{ playerId: "ann", name: "Ann", state: "timed_out", bestLeft: 4, timeMs: null, ...result }],
    runs: [{ playerId: "ann", moves: log([1000, 4, remove("7H", "7S")]) }],
  };
  return { record, reviews: [{ playerId: "ann", accuracy: 0, mistakes }] };
}

test("a player's own ghost is a second run, with its own race, end and mistakes", () => {
  const { record, reviews } = withGhost(race("now", 5000), race("past", 9000, {}, [MISTAKE]));
  assert.deepEqual(
    new Replay(record, reviews).runs.map((run) => [run.standing.name, run.source, run.endMs, run.mistakes]),
    [
      ["Ann’s ghost", { raceId: "past", playerId: "ann" }, 9000, [MISTAKE]],
      ["Ann", { raceId: "now", playerId: "ann" }, 5000, []],
    ],
  );
});

test("a ghost is placed by pairs left, then by time", () => {
  const winner = (mine, its) =>
    withGhost(race("now", 0, mine), race("past", 0, its)).record.standings[0].name;
  const clear = (timeMs) => ({ bestLeft: 0, timeMs });
  assert.equal(winner({ bestLeft: 2 }, {}), "Ann");
  assert.equal(winner({}, clear(9000)), "Ann’s ghost");
  assert.equal(winner(clear(8000), clear(9000)), "Ann");
});
