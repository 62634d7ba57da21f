import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A slow stretch of network in front of a node. A player takes it in the node's place. */
export class SlowLink {
  /** Added in each direction. */
  delayMs = 0;

  #server = createServer((client) => this.#join(client));
  #answers = Promise.resolve();
  #node;

  constructor(node) {
    this.#node = node;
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

  /** Keeps back all that the node sends, until the returned function is called. */
  holdAnswers() {
    let release;
    this.#answers = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  }

  #join(client) {
    const { hostname, port } = new URL(this.#node.url);
    const node = connect(port, hostname);
    this.#carry(client, node, () => null);
    this.#carry(node, client, () => this.#answers);
  }

  #carry(from, to, gate) {
    let queue = Promise.resolve();
    const later = (deliver) => {
      const due = new Promise((resolve) => setTimeout(resolve, this.delayMs));
      queue = Promise.all([queue, due]).then(gate).then(deliver);
    };
    from.setNoDelay();
    from.on("data", (chunk) => later(() => to.write(chunk)));
    from.on("close", () => later(() => to.end()));
    from.on("error", () => to.destroy());
  }
}
