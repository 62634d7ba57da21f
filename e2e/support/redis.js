import { once } from "node:events";
import { createServer } from "node:net";
import { Daemon } from "./daemon.js";
import { scratchFolder } from "./scratch.js";

/** A redis-server on a loopback port. Started again, it has the same port and data. */
export class Redis extends Daemon {
  #folder = scratchFolder("redis");
  #port = 0;

  get url() {
    return `redis://127.0.0.1:${this.#port}`;
  }

  async start() {
    const earlier = this.#port;
    const args = async () => {
      this.#port = earlier || (await freePort());
      return ["--bind", "127.0.0.1", "--port", `${this.#port}`, "--dir", this.#folder, "--appendonly", "yes"];
    };
    await this.launch("redis-server", args, /Ready to accept connections/);
    return this;
  }
}

// Redis takes port 0 to mean no TCP at all, so it cannot choose its own.
async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}
