import assert from "node:assert/strict";
import { test } from "node:test";
import { leavingQuestion, partingWith } from "../web/js/app/leaving.js";
import { heldStatus } from "../web/js/room/held-status.js";

const NOW = 100_000;
const person = (name, more) => ({ playerId: name, name, role: "racer", online: true, ...more });
const race = (startsInMs, racer = "Ann") => ({
  phase: startsInMs > 0 ? "countdown" : "racing",
  race: { id: "one", startsAt: NOW + startsInMs, racers: [{ playerId: racer }] },
});
const resigned = { progress: new Map([["Ann", { state: "resigned" }]]) };

/** Ann's session in a room with Bo. */
function seat(room, more) {
  const members = room?.members ?? [person("Ann"), person("Bo")];
  return {
    status: "open",
    me: "Ann",
    member: members.find(({ playerId }) => playerId === "Ann") ?? null,
    room: { mode: "race", phase: "lobby", seats: 8, hostId: "Bo", members, ...room },
    progress: new Map(),
    now: () => NOW,
    ...more,
  };
}

const parting = (session, how) => partingWith(session, session.room, { ...how });

test("a seat in a cup is not given up unasked while a round is still to come", () => {
  const asks = (cup) => Boolean(leavingQuestion(seat({ cup })));
  assert.equal(asks({ state: "scheduled", nextRound: 1 }), true);
  assert.equal(asks({ state: "running", nextRound: 2 }), true);
  assert.equal(asks({ state: "finished", nextRound: null }), false);
});

test("a link holds any room that the player has a place in", () => {
  for (const room of [{}, { public: true }, race(-1), { locked: true }]) {
    assert.equal(parting(seat(room)), "hold");
  }
  assert.equal(parting(seat({}, { status: "reconnecting" })), "hold");
});

test("a game for one, a watch page, the audience and an ended session are not held", () => {
  const audience = seat({ members: [person("Bo")] });
  const others = [seat({ mode: "solo" }), seat({}, { watching: true }), seat({}, { status: "kicked" })];
  for (const session of [audience, ...others]) assert.equal(parting(session, { back: true }), "close");
});

test("Back leaves a stranger's public room, up to the deal and again after the run", () => {
  const back = { back: true };
  assert.equal(parting(seat({ public: true }), back), "leave");
  assert.equal(parting(seat({ public: true, ...race(3000) }), back), "leave");
  assert.equal(parting(seat({ public: true, ...race(-1) }, resigned), back), "leave");
  const unconnected = seat({}, { status: "connecting", room: null, member: null });
  const known = (room) => seat({ public: true, ...room }).room;
  assert.equal(partingWith(unconnected, known(), back), "leave");
  assert.equal(partingWith(unconnected, known(race(-1)), back), "hold");
});

test("Back costs no run, no place in a locked room and no room of the player's own", () => {
  for (const room of [{ public: true, ...race(-1) }, { public: true, locked: true }, { public: false }]) {
    assert.equal(parting(seat(room), { back: true }), "hold");
  }
  assert.equal(parting(seat({ public: true, ownerId: "Ann" }), { back: true }), "hold");
});

test("a warm-up is left, and never takes the bar", () => {
  assert.equal(parting(seat(race(-1)), { warmUp: true }), "leave");
});

test("leaving asks only when it costs a run or a place in a locked room", () => {
  const asks = (room, more) => leavingQuestion(seat(room, more))?.body ?? "";
  for (const room of [{}, race(3000), race(-1, "Bo")]) assert.equal(asks(room), "");
  assert.equal(asks({ locked: true, ownerId: "Ann" }), "");
  assert.equal(asks({ locked: true, members: [person("Ann"), person("Bot", { bot: true })] }), "");
  assert.equal(asks(race(-1), resigned), "");
  assert.equal(asks(race(-1)), "Leaving resigns your run.");
  assert.match(asks({ locked: true }), /^The room is locked/);
  assert.match(asks({ locked: true, ...race(-1) }), /resigns your run\. The room is locked/);
});

test("the bar is urgent only while the player is missing a race", () => {
  assert.deepEqual(heldStatus(seat(race(2100))), { text: "Your race starts in", seconds: 3, urgent: true });
  assert.deepEqual(heldStatus(seat(race(-1))), { text: "Your race is on!", urgent: true });
  assert.deepEqual(heldStatus(seat(race(-1), resigned)), { text: "A race is on.", urgent: false });
  assert.equal(heldStatus(seat(race(-1, "Bo"))).urgent, false);
});

test("the bar says that a race was missed, until the next is in sight", () => {
  const missed = { text: "You missed the race. It does not count.", urgent: false };
  const { phase, race: running } = race(-1);
  assert.deepEqual(heldStatus(seat({ phase, race: { ...running, missedBy: ["Ann"] } })), missed);
  const over = { result: { standings: [{ playerId: "Ann", absent: true }] } };
  assert.deepEqual(heldStatus(seat({ phase: "results" }, over)), missed);
  const members = [person("Ann"), person("Bo", { ready: true })];
  assert.equal(heldStatus(seat({ phase: "results", members }, over)).text, "Bo is ready. Are you?");
});

test("the bar says what the room waits for, and when it cannot know", () => {
  const members = [person("Ann"), person("Bo", { ready: true })];
  assert.equal(heldStatus(seat({ members })).text, "Bo is ready. Are you?");
  assert.equal(heldStatus(seat({ members }, { status: "reconnecting" })).text, "Reconnecting…");
  const { text, seconds } = heldStatus(seat({ members, autoStartAt: NOW + 7000 }));
  assert.deepEqual([text, seconds], ["Starting without you in", 7]);
});
