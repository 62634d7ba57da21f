import assert from "node:assert/strict";
import { test } from "node:test";
import { piles, remove, startRun } from "./table-fixture.js";

test("a pair leaves before the server answers", () => {
  const { run, frames } = startRun();
  assert.equal(run.play(remove("KD", "AS")), true);
  assert.deepEqual(run.piles, piles("7C 7D | 7H | 7S | | "));
  assert.deepEqual(frames, [{ type: "move", raceId: "r1", epoch: 1, seq: 1, ...remove("KD", "AS") }]);
});

test("a move that the board does not allow is not sent", () => {
  const { run, sent } = startRun();
  const moves = [remove("AS", "7H"), remove("7C", "7H"), remove("7H", "7H"), remove("7H")];
  for (const move of [...moves, { action: "undo" }, { action: "restart" }, { action: "rescue" }]) {
    assert.equal(run.play(move), false, JSON.stringify(move));
  }
  assert.deepEqual(sent(), []);
});

test("undo and restart are predicted through plays made before a reload", () => {
  const { run } = startRun({ seq: 2, line: [remove("AS", "KD"), remove("7D", "7H")] });
  run.play({ action: "undo" });
  assert.deepEqual(run.piles, piles("7C 7D | 7H | 7S | | "));
  run.play({ action: "restart" });
  assert.deepEqual(run.piles, run.opening.piles);
});

test("a dead end is exactly a position with cards and no play", () => {
  const { run } = startRun();
  run.play(remove("7H", "7S"));
  assert.equal(run.deadEnd, false, "lost, but a play remains");
  run.play(remove("AS", "KD"));
  assert.equal(run.deadEnd, true);

  run.play({ action: "restart" });
  for (const move of [remove("7D", "7H"), remove("7C", "7S"), remove("AS", "KD")]) run.play(move);
  assert.deepEqual([run.state, run.deadEnd], ["cleared", false]);
  assert.equal(run.play({ action: "undo" }), false);
});

test("a rescue locks the cards, returns to the kept plays, and costs more next time", () => {
  const { run, clock } = startRun({ seq: 2, line: [remove("AS", "KD"), remove("7H", "7S")] });
  run.play({ action: "rescue" });
  assert.equal(run.play({ action: "undo" }), false);

  const ack = {
    seq: 3,
    frozenUntil: 11_000,
    rescueFreezeMs: 20_000,
    rescued: { kept: 1, mistake: remove("7H", "7S") },
  };
  run.onAck(ack);
  run.onAck(ack);
  assert.deepEqual(run.piles, piles("7C 7D | 7H | 7S | | "));
  assert.deepEqual(run.rescued, ack.rescued);
  assert.equal(run.rescueFreezeMs, 20_000);

  clock.now = 10_999;
  assert.equal(run.play(remove("7D", "7H")), false);
  clock.now = 11_000;
  assert.equal(run.play(remove("7D", "7H")), true);
  assert.equal(run.rescued, null);
});

test("a reload during a freeze keeps the freeze and the hint, and allows only resigning", () => {
  const hint = { winnable: true, ...remove("7D", "7H") };
  const { run } = startRun({ seq: 1, frozenUntil: 5000, hint });
  assert.deepEqual(run.hint, hint);
  assert.equal(run.play(remove("7D", "7H")), false);
  assert.equal(run.play({ action: "resign" }), true);
  assert.equal(run.state, "resigned");
});

test("a hint is not asked for while nothing could answer it", () => {
  const { run } = startRun();
  run.pause();
  assert.equal(run.play({ action: "hint" }), false);
  assert.equal(run.free, true);
});
