import assert from "node:assert/strict";
import { test } from "node:test";
import { log, MISTAKE, OPENING, startReplay } from "./replay-fixture.js";
import { piles, remove } from "./table-fixture.js";

const moment = ({ run, seq, atMs }) => `${run.playerId} ${seq} @${atMs}`;

test("a recording follows undo, restart and rescue back to the cards they restore", () => {
  const cy = log(
    [1, 4, remove("AS", "KD")],
    [2, 2, remove("7H", "7S")],
    [3, 4, { action: "rescue", rescued: { kept: 1 } }],
    [4, 4, { action: "hint" }],
    [5, 2, remove("7H", "7D")],
    [6, 4, { action: "undo" }],
    [7, 6, { action: "restart" }],
  );
  const run = startReplay({ cy }).runs[2];
  for (const seq of [1, 3, 4, 6])
    assert.deepEqual(run.positionAfter(seq).piles, piles("7C 7D | 7H | 7S | |"), `${seq}`);
  assert.deepEqual(run.positionAfter(7).piles, OPENING);
  assert.deepEqual(run.progressAt(7, 19_999), { left: 6, bestLeft: 2, state: "racing", timeMs: null });
  assert.equal(run.progressAt(7, 20_000).state, "timed_out");
});

test("steps pass one at a time through moves that share a millisecond, and stop at both ends", () => {
  const replay = startReplay();
  replay.follow("bo");
  const walk = (...steps) =>
    steps.map((direction) => {
      replay.step(direction);
      return moment(replay);
    });
  assert.deepEqual(walk(-1, 1, 1, -1), ["bo 0 @0", "bo 1 @1500", "bo 2 @1500", "bo 1 @1500"]);
  replay.goTo(5);
  assert.deepEqual(walk(1, 1, 1, -1), ["bo 6 @15000", "bo 6 @20000", "bo 6 @20000", "bo 5 @14000"]);
});

test("playback keeps its speed, stops at the end, and then starts again", () => {
  const replay = startReplay();
  replay.advance(1000);
  assert.equal(moment(replay), "ann 0 @0");
  replay.togglePlaying();
  replay.setSpeed(4);
  replay.advance(600);
  assert.equal(moment(replay), "ann 2 @2400");
  replay.follow("bo");
  assert.deepEqual([moment(replay), replay.playing], ["bo 2 @2400", true]);
  replay.advance(60_000);
  assert.deepEqual([moment(replay), replay.playing], ["bo 6 @20000", false]);
  replay.togglePlaying();
  assert.deepEqual([moment(replay), replay.playing], ["bo 0 @0", true]);
});

test("a mistake is shown just before it is made, and only once in each direction", () => {
  const replay = startReplay();
  replay.follow("bo");
  replay.skipToMistake(1);
  assert.deepEqual([moment(replay), replay.coming], ["bo 0 @1500", MISTAKE]);
  assert.deepEqual([replay.nearestMistake(-1), replay.nearestMistake(1)], [undefined, undefined]);
  replay.step(1);
  replay.skipToMistake(-1);
  assert.equal(moment(replay), "bo 0 @1500");
});

test("playing on never starts from a lost or an empty table", () => {
  const replay = startReplay();
  replay.follow("bo");
  const from = [0, 1, 2, 3, 4, 5, 6].map((seq) => {
    replay.goTo(seq);
    return replay.playableSeq;
  });
  assert.deepEqual(from, [0, 0, 0, 3, 4, 5, 5]);
});

test("an address returns to its moment, and a mangled one to the nearest that exists", () => {
  const restored = (query, viewer = null) => {
    const replay = startReplay();
    replay.restore(query, viewer);
    return replay;
  };
  assert.equal(restored("?player=bo&move=1&t=1500", "cy").query, "?player=bo&move=1&t=1500");
  assert.equal(moment(restored("?player=bo&t=3500")), "bo 3 @3500");
  assert.equal(moment(restored("?player=bo&move=3&t=99999")), "bo 3 @13000");
  assert.equal(moment(restored("?player=nobody&move=99", "cy")), "cy 1 @4000");
  assert.equal(moment(restored("?move=-1&t=1e3x", "stranger")), "ann 0 @0");
});

test("a night with no moves plays in half a minute", () => {
  const morning = 36_000_000;
  const cy = log([morning, 4, remove("AS", "KD")]);
  const { scale } = startReplay({ cy, durationMs: morning + 5000 });
  assert.equal(scale.length, 15_000 + 30_000 + 5000);
  assert.deepEqual(
    [-1, 7000, 45_000, 47_000, 99_000].map((place) => scale.timeAt(place)),
    [0, 7000, morning, morning + 2000, morning + 5000],
  );
  assert.equal(scale.shareOf(morning), 0.9);
});
