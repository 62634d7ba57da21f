import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

const PACKET_BYTES = 1460;

/**
 * A mobile link in front of a node, which a player takes in the node's place. A browser's own throttling would leave
 * out the round trip that opens each connection. There is no loss and no slow start.
 */
export class ThrottledLink {
  /** When each request reached the node, as `{ at, path }`. */
  requests = [];
  /** When each packet reached the browser, as `{ at, bytes }`. Headers count. */
  packets = [];

  #server = createServer((client) => this.#join(client));
  #node;
  #oneWayMs;
  #bytesPerMs;
  /** The connections with something to send, which take turns. */
  #waiting = [];
  #sending = false;

  constructor(node, { roundTripMs, bitsPerSecond }) {
    this.#node = node;
    this.#oneWayMs = roundTripMs / 2;
    this.#bytesPerMs = bitsPerSecond / 8000;
  }

  /** It needs no closing: it holds no process open, and its connections end with the browser's. */
  async start() {
    await once(this.#server.unref().listen(0, "127.0.0.1"), "listening");
    return this;
  }

  link(target) {
    const url = new URL(this.#node.link(target));
    url.port = this.#server.address().port;
    return url.href;
  }

  #join(client) {
    const { hostname, port } = new URL(this.#node.url);
    const node = connect(port, hostname).setNoDelay();
    const connection = { client: client.setNoDelay(), unsent: Buffer.alloc(0) };
    const handshake = pause(2 * this.#oneWayMs);
    client.on("data", async (chunk) => {
      await handshake;
      await pause(this.#oneWayMs);
      this.#ask(node, chunk);
    });
    node.on("data", (chunk) => {
      if (connection.unsent.length === 0) this.#waiting.push(connection);
      connection.unsent = Buffer.concat([connection.unsent, chunk]);
      if (!this.#sending) this.#send();
    });
    client.on("close", () => node.destroy());
    for (const socket of [client, node]) socket.on("error", () => client.destroy());
  }

  /** Browsers offer Brotli to loopback, as they do over HTTPS. On plain HTTP they offer only gzip. */
  #ask(node, chunk) {
    const text = chunk.toString("latin1");
    const [, path] = /^[A-Z]+ (\S+) HTTP/.exec(text) ?? [];
    if (path) this.requests.push({ at: Date.now(), path });
    node.write(path ? text.replace(/(?<=Accept-Encoding: ).*/i, "gzip, deflate") : text, "latin1");
  }

  async #send() {
    this.#sending = true;
    let freeAt = performance.now();
    while (this.#waiting.length > 0) {
      const connection = this.#waiting.shift();
      const packet = connection.unsent.subarray(0, PACKET_BYTES);
      connection.unsent = connection.unsent.subarray(PACKET_BYTES);
      if (connection.unsent.length > 0) this.#waiting.push(connection);
      freeAt += packet.length / this.#bytesPerMs;
      await pause(Math.max(0, freeAt - performance.now()));
      pause(this.#oneWayMs).then(() => {
        this.packets.push({ at: Date.now(), bytes: packet.length });
        connection.client.write(packet);
      });
    }
    this.#sending = false;
  }
}
