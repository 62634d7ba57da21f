import assert from "node:assert/strict";
import { test } from "node:test";
import { Replay } from "../web/js/review/replay.js";
import { advise } from "../web/js/review/words.js";
import { log, OPENING } from "./replay-fixture.js";
import { remove } from "./table-fixture.js";

const LINE = [remove("7H", "7D"), remove("7C", "7S")];

/** Ann takes one good pair and resigns. Bo clears nothing and has no continuation. */
function start() {
  const moves = log([1000, 4, remove("AS", "KD")], [3000, 4, { action: "resign" }]);
  const record = {
    durationMs: 3000,
    opening: { piles: OPENING },
    standings: ["ann", "bo"].map((playerId) => ({ playerId, state: "resigned", timeMs: null })),
    runs: [{ playerId: "ann", moves }],
  };
  return new Replay(record, [{ playerId: "ann", mistakes: [], continuation: { seq: 1, line: LINE } }]);
}

const seen = (replay) => [replay.continued, replay.position.piles.flat().length, replay.better];

test("a continuation is stepped through to a clear table, and back out to the run", () => {
  const replay = start();
  replay.showContinuation(0);
  assert.deepEqual(seen(replay), [0, 4, LINE[0]]);
  assert.equal(advise(replay), "Pair the 7 of hearts and 7 of diamonds.");
  for (let i = 0; i < 3; i++) replay.step(1);
  assert.deepEqual([...seen(replay), replay.ended], [2, 0, undefined, true]);
  assert.equal(advise(replay), "That clears the deal.");
  assert.equal(replay.playableSeq, 1);
  for (let i = 0; i < 3; i++) replay.step(-1);
  assert.deepEqual([...seen(replay), replay.seq], [null, 4, undefined, 1]);
});

test("a continuation plays by itself, stops at its end, and starts again from its beginning", () => {
  const replay = start();
  replay.showContinuation(0);
  replay.togglePlaying();
  replay.advance(1300);
  assert.deepEqual([replay.continued, replay.playing], [1, true]);
  replay.advance(60_000);
  assert.deepEqual([replay.continued, replay.playing], [2, false]);
  replay.togglePlaying();
  assert.deepEqual([replay.continued, replay.playing], [0, true]);
});

test("a place in a continuation survives the address, and belongs to one run", () => {
  const [replay, again] = [start(), start()];
  replay.showContinuation(1);
  again.restore(replay.query, null);
  assert.deepEqual(seen(again), [1, 2, LINE[1]]);
  again.follow("bo");
  assert.equal(again.continued, null);
  again.restore("?player=bo&continued=1", null);
  assert.equal(again.continued, null);
});
