import assert from "node:assert/strict";
import { test } from "node:test";
import { board, memoryStorage, piles, remove, startRun } from "./table-fixture.js";

const WIN = [remove("AS", "KD"), remove("7D", "7H"), remove("7C", "7S")];

/** A run that has sent the first `count` winning plays and heard nothing back. */
function inFlight(count) {
  const started = startRun();
  for (const move of WIN.slice(0, count)) started.run.play(move);
  started.sent();
  return started;
}

test("moves are numbered on from the board and sent without waiting", () => {
  const { run, sent } = startRun({ seq: 4, epoch: 3 });
  run.play(WIN[0]);
  run.play({ action: "undo" });
  assert.deepEqual(sent(), ["5 remove @3", "6 undo @3"]);
  assert.equal(run.waiting, 2);
});

test("a repeated ack applies its move once", () => {
  const { run } = inFlight(2);
  run.play({ action: "undo" });
  for (const seq of [1, 2, 3, 3, 2]) run.onAck({ seq });
  assert.deepEqual([run.line, run.waiting], [[WIN[0]], 0]);
});

test("a refusal rolls back once, frees its seq and moves to the new epoch", () => {
  const { run, sent } = inFlight(2);
  run.onAck({ seq: 1 });
  run.onError({ code: "frozen", seq: 2 });
  run.play({ action: "undo" });
  sent();

  run.onBoard(board({ seq: 1, epoch: 2, line: [WIN[0]] }));
  assert.equal(run.rolledBack, true);
  assert.deepEqual(run.piles, piles("7C 7D | 7H | 7S | | "));
  assert.deepEqual(sent(), []);
  run.play(WIN[1]);
  assert.deepEqual(sent(), ["2 remove @2"]);
  run.onBoard(board({ seq: 1, epoch: 2, line: [WIN[0]] }));
  assert.equal(run.rolledBack, false);
  assert.equal(run.waiting, 1);
});

test("a refusal holds even if the connection drops before its board", () => {
  const { run, sent } = inFlight(1);
  run.onError({ code: "illegal_move", seq: 1 });
  run.pause();
  run.onBoard(board());
  assert.deepEqual([run.piles, sent()], [run.opening.piles, []]);
});

test("an error about something else leaves the moves alone", () => {
  const { run, sent } = inFlight(1);
  run.onError({ code: "not_host" });
  run.onBoard(board());
  assert.equal(run.rolledBack, false);
  assert.deepEqual(sent(), ["1 remove @1"]);
});

for (const code of ["unavailable", "rate_limited"]) {
  test(`after ${code}, moves wait and go again from the first unacknowledged`, (t) => {
    t.mock.timers.enable({ apis: ["setTimeout"] });
    const { run, sent } = inFlight(2);
    run.onAck({ seq: 1 });
    run.onError({ code, seq: 2 });
    run.play(WIN[2]);
    assert.deepEqual([run.state, run.stalled, sent()], ["cleared", true, []]);

    t.mock.timers.tick(400);
    assert.deepEqual(sent(), ["2 remove @1", "3 remove @1"]);

    run.onError({ code, seq: 2 });
    run.onError({ code, seq: 3 });
    t.mock.timers.tick(799);
    assert.deepEqual(sent(), [], "the wait doubles");
    t.mock.timers.tick(10_000);
    assert.deepEqual(sent(), ["2 remove @1", "3 remove @1"]);
  });
}

test("a lost connection cancels a retry", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { run, sent } = inFlight(1);
  run.onError({ code: "unavailable", seq: 1 });
  run.pause();
  t.mock.timers.tick(10_000);
  assert.deepEqual(sent(), []);
});

test("acknowledged moves that a failover lost are sent again, with no rollback", () => {
  const { run, sent } = inFlight(3);
  run.onAck({ seq: 1 });
  run.onAck({ seq: 2 });
  run.onError({ code: "bad_seq", seq: 3 });
  run.onBoard(board({ seq: 1, epoch: 2, line: [WIN[0]] }));
  assert.equal(run.rolledBack, false);
  assert.deepEqual([run.state, sent()], ["cleared", ["2 remove @2", "3 remove @2"]]);
});

test("bad_seq with a board that is not behind is a refusal", () => {
  const { run, sent } = inFlight(2);
  run.onError({ code: "bad_seq", seq: 1 });
  run.onBoard(board({ seq: 1, epoch: 2, line: [remove("7H", "7S")] }));
  assert.equal(run.rolledBack, true);
  assert.deepEqual([run.piles, sent()], [piles("7C 7D | | | AS | KD"), []]);
});

test("moves made offline wait for the board, and one that got through is not repeated", () => {
  const { run, sent } = inFlight(1);
  run.pause();
  run.play(WIN[1]);
  assert.deepEqual([run.waiting, sent()], [2, []]);
  run.onBoard(board({ seq: 1, epoch: 0, line: [WIN[0]] }));
  assert.deepEqual([run.line, sent()], [WIN.slice(0, 2), ["2 remove @0"]]);
});

test("a board that another tab has played on replaces what this one holds", () => {
  const { run, sent } = inFlight(1);
  run.onBoard(board({ seq: 4, line: [WIN[1]] }));
  run.play(WIN[2]);
  assert.deepEqual([run.line, sent()], [WIN.slice(1), ["5 remove @1"]]);
});

test("unacknowledged moves survive a reload", () => {
  const { storage } = inFlight(2);
  const { run, sent } = startRun({ seq: 1, line: [WIN[0]] }, storage);
  assert.deepEqual([run.line, sent()], [WIN.slice(0, 2), ["2 remove @1"]]);
});

test("a reload revives neither a refused move nor another race's", () => {
  const refused = inFlight(1);
  refused.run.onError({ code: "illegal_move", seq: 1 });
  refused.run.onBoard(board({ epoch: 2 }));
  assert.deepEqual(startRun({}, refused.storage).sent(), []);
  assert.deepEqual(startRun({ raceId: "r2" }, inFlight(1).storage).sent(), []);
});

test("play goes on when storage is missing, corrupt or full", () => {
  const corrupt = { ...memoryStorage(), getItem: () => "{" };
  const full = { ...memoryStorage(), setItem: () => assert.fail("quota exceeded") };
  for (const storage of [null, corrupt, full]) {
    const { run, sent } = startRun({}, storage);
    run.play(WIN[0]);
    assert.deepEqual(sent(), ["1 remove @1"]);
  }
});

test("moves that were waiting are dropped, with a word, if another device has played differently", () => {
  const { run, sent } = startRun({ seq: 1, line: [remove("7H", "7S")] }, inFlight(2).storage);
  assert.deepEqual([run.rolledBack, run.waiting, sent()], [true, 0, []]);
});

test("the order in which the server lists a pair does not make it another line", () => {
  const { run, sent } = startRun({ seq: 1, line: [remove("KD", "AS")] }, inFlight(2).storage);
  assert.deepEqual([run.rolledBack, sent()], [false, ["2 remove @1"]]);
});

test("moves that the end of the race overtook are kept to be counted, and not sent again", () => {
  const { run, sent } = inFlight(3);
  run.onAck({ seq: 1 });
  run.onError({ code: "not_racing", seq: 2 });
  run.onBoard(board({ seq: 1, epoch: 2, line: [WIN[0]], state: "timed_out" }));
  assert.deepEqual([run.rolledBack, run.waiting, sent()], [false, 2, []]);
});

test("playing another game does not cost one its waiting moves", () => {
  const { storage } = inFlight(1);
  startRun({ raceId: "r2" }, storage).run.play(WIN[1]);
  assert.deepEqual(startRun({}, storage).sent(), ["1 remove @1"]);
});

test("only the latest races' moves are kept", () => {
  const { storage } = inFlight(1);
  for (const raceId of ["r2", "r3"]) startRun({ raceId }, storage);
  assert.deepEqual(
    [...storage.items.keys()],
    ["impatience.moves", "impatience.moves.r2", "impatience.moves.r3"],
  );
});

test("a hint is remembered through a reload", () => {
  const { run, storage } = startRun();
  assert.equal(run.aided, false);
  run.play({ action: "hint" });
  assert.equal(startRun({ seq: 1 }, storage).run.aided, true);
});
