import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { followLive } from "../web/js/net/follow.js";
import { LiveSocket } from "../web/js/net/live.js";
import { fakeNetwork } from "./fake-socket.js";

const PONG = { type: "pong", t: 0, now: 0 };
const ignore = () => {};
const requests = ({ sent }) => sent.filter(({ topic }) => topic).map(({ type, topic }) => `${type} ${topic}`);

test("subscribers share one socket and one subscription, and a late one gets the latest", async (t) => {
  const { sockets } = fakeNetwork(t);
  const live = new LiveSocket();
  const heard = [];
  assert.equal(sockets.length, 0);
  const stopFirst = live.subscribe("rooms", ({ n }) => heard.push(`first ${n}`));
  live.subscribe("inbox", ({ n }) => heard.push(`inbox ${n}`));
  sockets[0].say({ type: "rooms", topic: "rooms", n: 1 });
  const stopLate = live.subscribe("rooms", ({ n }) => heard.push(`late ${n}`));
  await settle();
  stopFirst();
  sockets[0].say({ type: "rooms", topic: "rooms", n: 2 });
  sockets[0].say({ type: "inbox", n: 3 });
  stopLate();
  stopLate();
  assert.deepEqual(heard, ["first 1", "late 1", "late 2", "inbox 3"]);
  assert.deepEqual(sockets.map(requests), [["subscribe rooms", "subscribe inbox", "unsubscribe rooms"]]);
});

test("a reconnect subscribes again to what is still followed", (t) => {
  const { sockets, wait } = fakeNetwork(t);
  const live = new LiveSocket();
  const stop = live.subscribe("a", ignore);
  live.subscribe("b", ignore);
  sockets[0].say(PONG);
  sockets[0].hangUp(1006);
  stop();
  wait(400);
  sockets[1].say(PONG);
  assert.deepEqual(requests(sockets[1]), ["subscribe b"]);
});

test("another player gets a new socket, and nothing that the last was sent", async (t) => {
  const { sockets } = fakeNetwork(t);
  const live = new LiveSocket();
  live.setPlayer("ann");
  live.subscribe("inbox", ignore);
  sockets[0].say({ type: "inbox" });
  live.setPlayer("ann");
  assert.equal(sockets.length, 1);
  live.setPlayer("bo");
  live.subscribe("inbox", assert.fail);
  await settle();
  sockets[1].say(PONG);
  assert.deepEqual([sockets[0].readyState, requests(sockets[1])], [3, ["subscribe inbox"]]);
});

test("a temporary error is retried, and a refusal is reported", (t) => {
  const { sockets, wait } = fakeNetwork(t);
  const live = new LiveSocket();
  const refused = [];
  for (const topic of ["a", "b"]) live.subscribe(topic, assert.fail, ({ code }) => refused.push(code));
  sockets[0].say(PONG);
  sockets[0].say({ type: "error", topic: "a", code: "unavailable" });
  sockets[0].say({ type: "error", topic: "b", code: "not_found" });
  wait(2000);
  assert.deepEqual([refused, requests(sockets[0]).slice(2)], [["not_found"], ["subscribe a"]]);
});

test("the socket outlasts a change of page, and closes once nothing wants it", (t) => {
  const { sockets, wait } = fakeNetwork(t);
  const live = new LiveSocket();
  live.subscribe("a", ignore)();
  sockets[0].say(PONG);
  wait(1000);
  const stop = live.subscribe("b", ignore);
  wait(6000);
  assert.deepEqual([live.status, sockets.length], ["open", 1]);
  stop();
  wait(5000);
  assert.deepEqual([live.status, sockets[0].readyState], ["closed", 3]);
});

test("HTTP stands in while the socket is down, and never replaces what the socket has said", async (t) => {
  const { sockets } = fakeNetwork(t);
  t.mock.method(globalThis, "fetch", async () => ({ ok: true, json: async () => ({ size: 1 }) }));
  const sizes = [];
  const stop = followLive("a", ({ size }) => sizes.push(size), assert.ifError);
  sockets[0].say({ type: "leaderboard", topic: "a", size: 2 });
  await settle();
  assert.deepEqual(sizes, [2]);

  sockets[0].hangUp(1006);
  await settle();
  stop();
  assert.deepEqual(sizes, [2, 1]);
});
