import assert from "node:assert/strict";
import { test } from "node:test";
import { soloVerdict } from "../web/js/solo/verdict.js";
import "./games-fixture.js";

const cleared = (playerId, timeMs) => ({ playerId, state: "cleared", timeMs, bestLeft: 0 });
const stuck = (playerId, bestLeft) => ({ playerId, state: "resigned", timeMs: null, bestLeft });
const duel = (run, ghost, game = "exit") => Object.values(soloVerdict({ game, mode: "ghost", ghost }, run));

test("a ghost is beaten by time, and failing that by distance", () => {
  assert.deepEqual(duel(cleared("me", 30_000), cleared("bo", 31_250)), [
    "You beat the ghost!",
    "You were 1.25 s faster.",
    true,
  ]);
  assert.deepEqual(duel(stuck("me", 4), cleared("bo", 31_250)), [
    "The ghost wins",
    "It got 2 pairs further.",
    false,
  ]);
  assert.deepEqual(duel(stuck("me", 4), stuck("me", 6)), [
    "You beat your ghost!",
    "You got 1 pair further.",
    true,
  ]);
  assert.equal(duel(stuck("me", 4), stuck("bo", 7), "pyramid")[1], "You got 3 cards further.");
  assert.equal(duel(stuck("me", 4), stuck("bo", 4))[0], "A dead heat");
});

test("alone, only a clear is a win", () => {
  assert.equal(soloVerdict({ mode: "solo" }, cleared("me", 30_000)).won, true);
  assert.equal(
    soloVerdict({ mode: "daily", dealWinnable: true }, { ...stuck("me", 4), state: "timed_out" }).headline,
    "Out of time",
  );
});
