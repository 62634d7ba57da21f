import assert from "node:assert/strict";
import { test } from "node:test";
import { request } from "../web/js/net/request.js";
import { RoomSession } from "../web/js/net/session.js";
import { fakeNetwork } from "./fake-socket.js";

/** A form's message, sent over a link that has just answered. */
function submit(t) {
  const network = fakeNetwork(t);
  const session = new RoomSession("ABCDEF", { me: "ann" });
  t.after(() => session.close());
  const [socket] = network.sockets;
  socket.say({ type: "room", now: 0, room: { members: [] } });
  network.wait(100);
  return { network, socket, outcome: request(session, { type: "rename", name: "Bo" }, () => false) };
}

test("a silent link is a failure, whatever an earlier ping is answered with", async (t) => {
  const { network, socket, outcome } = submit(t);
  socket.say({ type: "pong", t: 0, now: 0 });
  network.wait(9000);
  await assert.rejects(outcome, { code: "offline" });
});

test("a message that changes nothing has succeeded once a later ping is answered", async (t) => {
  const { network, socket, outcome } = submit(t);
  network.wait(3000);
  socket.say({ type: "pong", t: socket.sent.at(-1).t, now: 0 });
  await assert.doesNotReject(outcome);
});
