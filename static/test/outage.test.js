import assert from "node:assert/strict";
import { test } from "node:test";
import { LiveSocket } from "../web/js/net/live.js";
import { RoomSession } from "../web/js/net/session.js";
import { Socket } from "../web/js/net/socket.js";
import { fakeNetwork } from "./fake-socket.js";

const PONG = { type: "pong", t: 0, now: 0 };

const CLIENTS = {
  "a room": () => new RoomSession("ABC123", { me: "ann" }),
  "the live socket": () => ({ close: new LiveSocket().subscribe("rooms", () => {}) }),
};

/** Connects a client, takes the server away, and fails the one attempt that follows a drop unasked. */
async function outage(t, status, open, closeCode = 1006) {
  const network = fakeNetwork(t);
  // The longest waits that the jitter allows.
  t.mock.method(Math, "random", () => 0.999);
  const client = open();
  t.after(() => client.close());
  network.sockets[0].say(PONG);
  network.server.status = status;
  network.sockets[0].hangUp(closeCode);
  await network.elapse(400);
  network.sockets[1].hangUp(closeCode);
  return { ...network, client };
}

const bareSocket = (onStatus = () => {}) => new Socket({ path: () => "/ws", onMessage() {}, onStatus });

for (const [name, open] of Object.entries(CLIENTS)) {
  for (const [how, status] of Object.entries({ refused: 0, silent: null, "a 502": 502, "a 503": 503 })) {
    test(`${name} opens no socket while HTTP is ${how}, and one within 2 s of its return`, async (t) => {
      const { sockets, server, elapse } = await outage(t, status, open);
      await elapse(84_900);
      assert.equal(sockets.length, 2);
      assert.equal(server.requests.filter((url) => url === "/readyz").length, 43);
      server.status = 200;
      await elapse(2000);
      assert.equal(sockets.length, 3);
    });
  }
}

test("the network's return is checked at once, and polling ends with the outage", async (t) => {
  const { client, sockets, server, elapse, fire } = await outage(t, 0, bareSocket);
  await elapse(1000);
  for (let i = 0; i < 20; i++) fire("online");
  await elapse(100);
  assert.equal(sockets.length, 2);

  server.status = 200;
  fire("online");
  await elapse(100);
  sockets[2].say(PONG);
  assert.deepEqual([client.status, client.failures], ["open", 0]);
  server.requests.length = 0;
  await elapse(5000);
  assert.deepEqual([server.requests, sockets.length], [[], 3]);
});

test("a proxy that hides /readyz does not keep the page out", async (t) => {
  const { sockets, elapse } = await outage(t, 404, bareSocket);
  await elapse(1000);
  assert.equal(sockets.length, 3);
});

test("sockets that fail while the server is ready back off to one in 8 s", async (t) => {
  const { sockets, elapse } = await outage(t, 200, bareSocket);
  for (let second = 0; second < 80; second++) {
    await elapse(1000);
    sockets.at(-1).hangUp(1006);
  }
  assert.ok(sockets.length > 10 && sockets.length < 16, `${sockets.length} attempts`);
});

test("a socket closed with a request in flight stays closed", async (t) => {
  const { client, sockets, server, elapse, wait } = await outage(t, 200, bareSocket);
  wait(800);
  client.close();
  await elapse(10_000);
  assert.deepEqual([server.requests, sockets.length], [["/readyz"], 2]);
});

test("listeners hear once of each new reason for an outage", async (t) => {
  const onStatus = t.mock.fn();
  const { client, server, elapse } = await outage(t, 503, () => bareSocket(onStatus), 4002);
  await elapse(10_000);
  assert.equal(client.closeCode, 4002);
  onStatus.mock.resetCalls();
  server.status = 0;
  await elapse(10_000);
  assert.deepEqual([client.closeCode, onStatus.mock.callCount()], [1006, 1]);
});
