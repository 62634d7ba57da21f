import assert from "node:assert/strict";
import { test } from "node:test";
import { Composer, MOST_WAITING } from "../web/js/chat/composer.js";
import { RoomSession } from "../web/js/net/session.js";
import { fakeNetwork } from "./fake-socket.js";

const PONG = { type: "pong", t: 0, now: 0 };

function memorySlot() {
  let json = "null";
  return { get: () => JSON.parse(json), set: (value) => (json = JSON.stringify(value)) };
}

/** A visit to a room, connected. `said()` takes the `say` frames sent since it was last called. */
function visit(t, network = fakeNetwork(t), saved = memorySlot()) {
  const session = new RoomSession("ABCDEF", { me: "ann" });
  t.after(() => session.close());
  const composer = new Composer(session, saved);
  const socket = network.sockets.at(-1);
  socket.say({ type: "room", now: 0, room: { members: [] } });
  return {
    network,
    saved,
    session,
    composer,
    hear: (message) => socket.say(message),
    said: () => socket.sent.splice(0).filter(({ type }) => type === "say"),
    send(text) {
      composer.type(text);
      return composer.send();
    },
  };
}

const echo = (id, { text, key }, playerId = "ann") => ({
  type: "chat",
  lines: [{ id, playerId, text, key }],
});
const texts = (lines) => lines.map(({ text }) => text);

test("lines go one at a time, and each waits until the server shows it", (t) => {
  const { composer, send, said, hear } = visit(t);
  send("one");
  send("two");
  const first = said();
  assert.deepEqual([texts(first), texts(composer.unsent), composer.draft], [["one"], ["one", "two"], ""]);
  hear(echo(1, first[0], "bo"));
  assert.deepEqual(said(), [], "somebody else's line with the same key");
  hear(echo(2, first[0]));
  assert.deepEqual([texts(said()), texts(composer.unsent)], [["two"], ["two"]]);
});

test("a line past the rate limit is kept with the reason, and sent again under the same key", (t) => {
  const { composer, network, send, said, hear } = visit(t);
  send("hello");
  const [first] = said();
  hear({ type: "error", code: "rate_limited", message: "Slow down.", key: first.key });
  hear(PONG);
  assert.deepEqual([composer.unsent[0].reason, said()], ["Slow down.", []]);
  network.wait(2000);
  hear(PONG);
  assert.deepEqual(said(), [first]);
});

test("a refused line holds up no other, and can be edited beside the draft", (t) => {
  const { composer, send, said, hear } = visit(t);
  send("bad");
  send("good");
  const [{ key }] = said();
  hear({ type: "error", code: "bad_request", message: "No.", key });
  assert.deepEqual(texts(said()), ["good"]);
  composer.type("more");
  composer.edit(key);
  assert.deepEqual([composer.draft, texts(composer.unsent)], ["bad more", ["good"]]);
});

const SPATE = Array.from({ length: 50 }, (_, i) => ({ id: i + 2, playerId: "bo", text: "hi" }));
for (const [name, history, again, kept] of [
  ["was lost is sent again", () => [], 1, 1],
  ["got through is not", (line) => echo(1, line).lines, 0, 0],
  ["an earlier release stored without its key is not", ({ text }) => echo(1, { text }).lines, 0, 0],
  ["may have left the server's history is kept but not sent", () => SPATE, 0, 1],
]) {
  test(`after a reload, a line that ${name}`, (t) => {
    const before = visit(t);
    before.send("hello");
    const [line] = before.said();
    before.session.close();
    const { composer, said, hear } = visit(t, before.network, before.saved);
    hear({ type: "chat", lines: history(line) });
    hear(PONG);
    assert.deepEqual([said(), composer.unsent.length], [Array(again).fill(line), kept]);
  });
}

test("past the limit of waiting lines the draft stays, and it outlives the tab with the read mark", (t) => {
  const { composer, network, saved, send } = visit(t);
  for (let i = 0; i < MOST_WAITING; i++) assert.equal(send(`line ${i}`), true);
  assert.equal(send("one more"), false);
  composer.markRead(7);
  const { draft, readUpTo } = visit(t, network, saved).composer;
  assert.deepEqual([draft, readUpTo], ["one more", 7]);
});
