import assert from "node:assert/strict";
import { test } from "node:test";
import { request } from "../web/js/net/request.js";
import { RoomSession } from "../web/js/net/session.js";
import { fakeNetwork } from "./fake-socket.js";

const room = (raceId, more) => ({
  type: "room",
  now: 1000,
  room: { members: [], race: raceId ? { id: raceId } : null, ...more },
});

function connect(t, options) {
  const network = fakeNetwork(t);
  const session = new RoomSession("ABC123", { me: "ann", ...options });
  t.after(() => session.close());
  return { ...network, session, latest: () => network.sockets.at(-1) };
}

test("nothing is sent until the server has spoken", (t) => {
  const { session, latest } = connect(t, { watch: true });
  assert.equal(latest().url.origin + latest().url.pathname, "wss://cards.test/api/v1/rooms/ABC123/ws");
  assert.equal(latest().url.searchParams.get("watch"), "1");
  assert.equal(session.send({ type: "start" }), false);
  latest().say(room());
  assert.equal(session.send({ type: "start" }), true);
  assert.deepEqual(latest().sent.at(-1), { type: "start" });
});

test("a link that goes silent is noticed within ten seconds and resumed by the same tab", (t) => {
  const { session, sockets, wait } = connect(t);
  sockets[0].say(room());
  wait(9500);
  assert.equal(session.status, "reconnecting");
  assert.equal(sockets.length, 2);
  assert.equal(sockets[0].url.searchParams.get("resume"), null);
  assert.equal(sockets[1].url.searchParams.get("resume"), "1");
  assert.equal(sockets[1].url.searchParams.get("tab"), sockets[0].url.searchParams.get("tab"));
});

test("a link that answers its pings is kept", (t) => {
  const { sockets, wait } = connect(t);
  sockets[0].say(room());
  for (let i = 0; i < 40; i++) {
    wait(3000);
    sockets[0].say({ type: "pong", t: sockets[0].sent.at(-1).t, now: 0 });
  }
  assert.equal(sockets.length, 1);
});

test("acks stand in for pongs, and silence after one is still noticed within ten seconds", (t) => {
  const { session, sockets, wait } = connect(t);
  sockets[0].say(room());
  const pings = () => sockets[0].sent.filter(({ type }) => type === "ping").length;
  const before = pings();
  for (let seq = 1; seq <= 10; seq++) {
    wait(2000);
    sockets[0].say({ type: "ack", raceId: "r", seq, left: 52 });
  }
  assert.equal(pings(), before);
  wait(9500);
  assert.equal(session.status, "reconnecting");
});

for (const [code, status] of [
  [4500, "moved"],
  [4501, "kicked"],
  [4502, "gone"],
  [4503, "left"],
]) {
  test(`close code ${code} ends the session as ${status}`, (t) => {
    const { session, sockets, wait, fire } = connect(t);
    sockets[0].say(room());
    sockets[0].hangUp(code);
    wait(30_000);
    fire("online");
    assert.equal(session.status, status);
    assert.equal(sockets.length, 1);
  });
}

test("taking play back is not a resume, even when its first attempt fails", async (t) => {
  const { session, sockets, latest, elapse } = connect(t);
  latest().say(room());
  latest().hangUp(4500);
  session.takeBack();
  latest().hangUp(1006);
  await elapse(1000);
  assert.deepEqual(
    sockets.map(({ url }) => url.searchParams.get("resume")),
    [null, null, null],
  );
});

test("progress is merged before listeners hear of it, and forgotten with its race", (t) => {
  const { session, latest } = connect(t);
  const heard = [];
  session.on("progress", () => heard.push([...session.progress.values()].map(({ left }) => left)));
  const progress = (...racers) => latest().say({ type: "progress", raceId: "one", racers });
  latest().say(room("one"));
  progress({ playerId: "ann", left: 52 }, { playerId: "bo", left: 52 });
  progress({ playerId: "bo", left: 50 });
  assert.deepEqual(heard, [
    [52, 52],
    [52, 50],
  ]);

  latest().say({ type: "result", raceId: "one" });
  latest().say(room("one"));
  assert.equal(session.result.raceId, "one");
  latest().say(room("two"));
  assert.deepEqual([session.progress.size, session.result], [0, null]);
});

test("leaving waits for a connection, and gives up on one after half a minute", async (t) => {
  const { session, sockets, latest, elapse } = connect(t);
  session.leave();
  latest().say(room());
  assert.deepEqual(latest().sent.at(-1), { type: "leave" });
  latest().hangUp(4503);
  assert.deepEqual([session.status, sockets.length], ["closed", 1]);

  const cutOff = new RoomSession("ABC123", { me: "ann" });
  cutOff.leave();
  await elapse(30_000);
  assert.equal(cutOff.status, "closed");
});

test("a board is fetched afresh only once moves have overtaken it", (t) => {
  const { session, sockets, latest } = connect(t);
  latest().say(room("one"));
  latest().say({ type: "board", raceId: "one", seq: 0 });
  session.comeBack();
  assert.deepEqual([session.board.seq, sockets.length], [0, 1]);

  latest().say({ type: "ack", raceId: "one", seq: 1 });
  session.comeBack();
  assert.deepEqual([session.board, latest().url.searchParams.get("resume")], [null, "1"]);
});

test("a choice to just watch is kept through a reconnect, and so is taking a seat after it", async (t) => {
  const { latest, elapse } = connect(t, { declined: true });
  const asked = [latest().url.searchParams.has("watch")];
  for (const me of [{ role: "watcher" }, { role: "watcher", waiting: true }, { role: "racer" }]) {
    latest().say(room(null, { members: [{ playerId: "ann", ...me }] }));
    latest().hangUp(1006);
    await elapse(1000);
    asked.push(latest().url.searchParams.has("watch"));
  }
  assert.deepEqual(asked, [true, true, false, false]);
});

test("chat repeated on a reconnect appears once", (t) => {
  const { session, latest } = connect(t);
  latest().say({ type: "chat", lines: [{ id: 1 }, { id: 2 }] });
  latest().say({ type: "chat", lines: [{ id: 2 }, { id: 3 }] });
  assert.deepEqual(
    session.chat.map(({ id }) => id),
    [1, 2, 3],
  );
});

test("an edit removes lines of chat and renames their authors", (t) => {
  const { session, latest } = connect(t);
  const line = (id, playerId, name) => ({ id, playerId, name });
  latest().say({ type: "chat", lines: [line(1, "a", "Ann"), line(2, "b", "Bo"), line(3, "c", "Cy")] });
  latest().say({ type: "chat_edit", removed: [2], names: { a: "Annie" } });
  assert.deepEqual(session.chat, [line(1, "a", "Annie"), line(3, "c", "Cy")]);
});

test("chat that was removed during an outage goes on reconnecting, even if none is left", (t) => {
  const { session, latest } = connect(t);
  latest().say({ type: "chat", lines: [{ id: 1 }, { id: 2 }] });
  session.takeBack();
  latest().say({ type: "chat", lines: [{ id: 2 }] });
  latest().say({ type: "pong", t: 0, now: 0 });
  assert.deepEqual(session.chat, [{ id: 2 }]);
  session.takeBack();
  latest().say({ type: "pong", t: 0, now: 0 });
  assert.deepEqual(session.chat, []);
});

test("a request ends with the change it hoped for, or with the server's reason", async (t) => {
  const { session, latest } = connect(t);
  latest().say(room());
  const retitle = () => request(session, { type: "settings", title: "Den" }, ({ title }) => title === "Den");

  const refused = retitle();
  latest().say(room());
  latest().say({ type: "error", code: "not_host", message: "Only the host may do that." });
  await assert.rejects(refused, { code: "not_host" });

  const accepted = retitle();
  latest().say(room(null, { title: "Den" }));
  await accepted;

  const dropped = retitle();
  latest().hangUp(1006);
  await assert.rejects(dropped, { code: "offline" });
});
