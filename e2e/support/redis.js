import { Daemon } from "./daemon.js";
import { freePort } from "./port.js";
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
