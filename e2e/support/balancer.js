import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";

/** A load balancer that a test steers request by request. A player takes it in a node's place. */
export class Balancer {
  /** The path of each request so far. */
  paths = [];

  #server = createServer((asked, answer) => this.#forward(asked, answer));

  /** `choose` takes a path and returns a node. It may be replaced at any time. */
  constructor(choose) {
    this.choose = choose;
    this.#server.on("upgrade", (asked, client) => this.#tunnel(asked, client));
  }

  /** It needs no closing: it holds no process open, and its connections end with the browser's. */
  async start() {
    await once(this.#server.unref().listen(0, "127.0.0.1"), "listening");
    return this;
  }

  link(target) {
    return `http://127.0.0.1:${this.#server.address().port}${target}`;
  }

  #forward(asked, answer) {
    const { url, method, headers } = asked;
    this.paths.push(url);
    const onward = request(this.choose(url).link(url), { method, headers }, (got) =>
      got.pipe(answer.writeHead(got.statusCode, got.headers)),
    );
    asked.pipe(onward.on("error", () => answer.destroy()));
  }

  #tunnel({ url, headers }, client) {
    const { hostname, port } = new URL(this.choose(url).url);
    const node = connect(port, hostname);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    node.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    client.pipe(node).pipe(client);
    client.on("error", () => node.destroy());
    node.on("error", () => client.destroy());
  }
}
