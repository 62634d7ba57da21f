import assert from "node:assert/strict";
import { test } from "node:test";
import { meetingOf } from "../web/js/quick/meeting.js";
import { othersWaiting, SeekerNews, strangersAmong } from "../web/js/quick/seekers.js";

const person = (playerId, more) => ({ playerId, role: "racer", online: true, ready: false, ...more });
const queued = (playerId, more) => person(playerId, { role: "watcher", waiting: true, ready: true, ...more });
const BOT = { playerId: "bot", bot: true, role: "racer", ready: true, online: true };

/** Each member's step in a public room whose current or latest race is of `racers`. */
function steps(phase, racers, ...members) {
  const race = { racers: [...racers.map((playerId) => ({ playerId })), BOT] };
  const room = { public: true, phase, race, members: [...members, BOT] };
  return members.map((me) => meetingOf(room, me)?.step ?? null);
}

test("each of two strangers is told their own part", () => {
  const ready = { ready: true };
  assert.deepEqual(steps("racing", ["a"], person("a"), queued("b")), ["switch", "queued"]);
  assert.deepEqual(steps("racing", ["a"], person("a", ready), queued("b")), ["switching", "queued"]);
  assert.deepEqual(steps("racing", ["a"], person("a"), queued("b", { ready: false })), [null, "missed"]);
  assert.deepEqual(steps("results", ["a"], person("a"), person("b", ready)), ["asked", "asking"]);
  assert.deepEqual(steps("results", ["a"], person("a", ready), person("b", ready)), ["paired", null]);
  assert.deepEqual(steps("results", ["a"], person("a")), ["alone"]);
  const learner = person("b", { ready: true, learning: true });
  assert.deepEqual(steps("lobby", [], person("a", ready), learner), ["learner", null]);
});

test("nobody is offered a switch to someone who cannot race yet", () => {
  assert.equal(steps("racing", ["a"], person("a"), queued("b", { online: false }))[0], null);
  assert.equal(steps("racing", ["a"], person("a"), queued("b", { learning: true }))[0], null);
  assert.deepEqual(steps("racing", ["a", "b"], person("a"), person("b"), queued("c")), [
    null,
    null,
    "queued",
  ]);
});

test("a private room, and someone who only watches, are left in peace", () => {
  assert.equal(meetingOf({ public: false, phase: "lobby", members: [] }, person("a")), null);
  assert.equal(steps("racing", ["a"], person("a"), person("b", { role: "watcher" }))[1], null);
});

const [ann, bo] = ["ann", "bo"].map((playerId) => ({
  playerId,
  game: "exit",
  roomCode: `room of ${playerId}`,
}));
const MINUTE = 60_000;

test("one person is news every ten minutes, and anyone once a minute", () => {
  const news = new SeekerNews();
  assert.equal(news.next([ann], 0), ann);
  assert.equal(news.next([ann, bo], MINUTE - 1), null);
  assert.equal(news.next([ann, bo], MINUTE), bo);
  assert.equal(news.next([ann, bo], 10 * MINUTE - 1), null);
  assert.equal(news.next([ann, bo], 10 * MINUTE), ann);
});

test("nobody is counted as waiting for themselves", () => {
  assert.deepEqual(othersWaiting({ waiting: 1, seekers: [ann] }, "ann"), { waiting: 0, seekers: [] });
  assert.deepEqual(othersWaiting({ waiting: 30, seekers: [ann, bo] }, "ann"), { waiting: 29, seekers: [bo] });
  assert.deepEqual(othersWaiting({ waiting: 1, seekers: [ann] }, null), { waiting: 1, seekers: [ann] });
});

test("nobody hears of their own room, or of someone whom they block", () => {
  assert.deepEqual(strangersAmong([ann, bo], undefined, ["bo"]), [ann]);
  assert.deepEqual(strangersAmong([ann, bo], ann.roomCode, []), [bo]);
});
