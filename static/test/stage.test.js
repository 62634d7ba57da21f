import assert from "node:assert/strict";
import { test } from "node:test";
import { outlook, rivalAwaits } from "../web/js/room/outlook.js";
import { stageOf } from "../web/js/room/stage.js";

const stage = (phase, more) =>
  stageOf({
    status: "open",
    me: "ann",
    watching: false,
    result: null,
    room: { phase, mode: "race", race: { racers: [{ playerId: "ann" }] } },
    ...more,
  });

test("a racer keeps the table through a dropout and a move to another tab", () => {
  for (const status of ["open", "reconnecting", "moved"]) assert.equal(stage("racing", { status }), "table");
  assert.equal(stage("countdown"), "table");
  assert.equal(stage("racing", { status: "kicked" }), "kicked");
  assert.equal(stage("results", { status: "moved" }), "moved");
});

test("everyone else watches, as does a racer on the watch page", () => {
  for (const who of [{ me: "late" }, { me: null, watching: true }, { watching: true }]) {
    assert.equal(stage("racing", who), "watch");
  }
});

test("results wait for the result, and a late arrival gets the lobby instead", () => {
  assert.equal(stage("results"), null);
  assert.equal(stage("results", { result: {} }), "results");
  assert.equal(stage("results", { result: {}, me: null, watching: true }), "results");
  assert.equal(stage("results", { result: {}, me: "late" }), "lobby");
});

test("a race against bots that was called off has no results", () => {
  const room = { phase: "results", mode: "race", public: true, race: { racers: [{ playerId: "ann" }] } };
  const after = (...people) => stage("results", { room, result: { standings: [{ bot: true }, ...people] } });
  assert.equal(after({ absent: true }), "lobby");
  assert.equal(after({ absent: false }), "results");
  assert.equal(after({ absent: true }, { absent: false }), "results");
});

test("a game for one never has a lobby, for its player or for anyone else", () => {
  const solo = (phase, more) =>
    stage(phase, {
      room: { phase, mode: "solo", hostId: "ann", race: { racers: [{ playerId: "ann" }] } },
      ...more,
    });
  assert.equal(solo("lobby"), "loading");
  assert.equal(solo("lobby", { me: "bo" }), "waiting");
  assert.equal(solo("racing"), "table");
  assert.equal(solo("results", { me: "bo", result: {} }), "results");
  assert.equal(solo("racing", { me: "bo", status: "forbidden" }), "forbidden");
});

const member = (name, more) => ({ playerId: name, name, role: "racer", online: true, ...more });
const say = (me, ...others) => outlook({ seats: 8, hostId: "Ann", members: [me, ...others] }, me);

test("the outlook names only those who are really waited for", () => {
  const me = member("Ann", { ready: true });
  const excused = [
    member("Idle", { idle: true }),
    member("Gone", { online: false }),
    member("Eye", { role: "watcher" }),
  ];
  assert.equal(say(me, member("Bo"), ...excused), "You are ready. Waiting for Bo.");
  assert.equal(say(me, member("Bo"), member("Cy")), "You are ready. Waiting for Bo and Cy.");
  assert.equal(
    say(me, member("Bo"), member("Cy"), member("Di")),
    "You are ready. Waiting for Bo and 2 others.",
  );
});

test("the outlook says who wants a race, leaving bots out", () => {
  const bot = member("Bot", { bot: true, ready: true });
  assert.equal(say(member("Ann"), member("Bo", { ready: true }), bot), "Bo is ready. Are you?");
  assert.equal(say(member("Ann"), bot), "Ready when you are.");
});

test("Race now is offered only when it would start a race against someone new", () => {
  const me = member("Ann");
  const offered = (raced, ...others) =>
    rivalAwaits({ public: true, race: { racers: [...raced, { bot: true }] }, members: [me, ...others] }, me);
  const bo = member("Bo", { ready: true });
  assert.equal(offered([me], bo), true);
  assert.equal(offered([me]), false);
  assert.equal(offered([me, bo], bo), false);
  assert.equal(offered([me], { ...bo, learning: true }), false);
  assert.equal(offered([me], bo, member("Cy")), false);
});

test("where only the host starts, the outlook waits for nobody else", () => {
  const members = [member("Ann", { role: "watcher" }), member("Bo", { ready: true }), member("Cy")];
  const room = { seats: 8, hostId: "Ann", hostStarts: true, members };
  assert.deepEqual(
    members.map((me) => outlook(room, me)),
    [
      "1 of 2 ready. It starts when you say.",
      "You are ready. Waiting for the host to start.",
      "The host starts the race. Are you ready?",
    ],
  );
});
