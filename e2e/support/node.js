import { binary } from "./binary.js";
import { Daemon } from "./daemon.js";
import { scratchFolder } from "./scratch.js";

/** An Impatience server. Started again, it has the same port and store. */
export class Node extends Daemon {
  url = "";
  #flags;
  #program;

  /** With no `redis`, the node has an embedded store of its own. `program` is another binary to run. */
  constructor(name, { redis, flags = [], program } = {}) {
    super(name);
    this.#program = program;
    const store = redis ? ["--redis", redis.url] : ["--data", scratchFolder("data")];
    this.#flags = [...store, "--countdown", "1s", "--log-level", "debug", ...flags];
  }

  /** Any `flags` are added from now on. */
  async start(...flags) {
    this.#flags.push(...flags);
    const args = () => ["--addr", this.url ? new URL(this.url).host : "127.0.0.1:0", ...this.#flags];
    [, this.url] = await this.launch(this.#program ?? (await binary()), args, /running at (https?:\S+)\n/);
    return this;
  }

  /** Returns a path, or a link to any node, as a link to this one. */
  link(target) {
    const { pathname, search } = new URL(target, this.url);
    return this.url + pathname + search;
  }
}
