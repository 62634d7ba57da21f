import { spawn } from "node:child_process";
import { eventually } from "./wait.js";

const START_ATTEMPTS = 5;

const running = new Set();
process.prependListener("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});
// Left to their defaults, these signals end the process without its exit listeners.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(1));

/** A server process that can be stopped and started again, with one log over all its lives. */
export class Daemon {
  log = "";
  #child = null;
  #closed = null;
  #env;

  constructor(name, env = {}) {
    this.name = name;
    this.#env = env;
  }

  /**
   * Runs `command` until it prints something that matches `ready`, and returns the match. Another process
   * can take a port between its choice and its use, so that failure is retried with fresh `args()`.
   */
  async launch(command, args, ready) {
    for (let attempt = 1; attempt <= START_ATTEMPTS; attempt++) {
      const from = this.log.length;
      this.#spawn(command, await args());
      const match = await eventually(() => {
        const found = ready.exec(this.log.slice(from));
        if (!found && this.#child) throw new Error(`${this.name} is not ready:\n${this.log}`);
        return found;
      });
      if (match) return match;
      if (!/in use/i.test(this.log.slice(from))) break;
    }
    throw new Error(`${this.name} did not start:\n${this.log}`);
  }

  /** Signals the process, if it is running, and waits until it has gone. */
  async stop(signal = "SIGTERM") {
    this.#child?.kill(signal);
    await this.#closed;
  }

  #spawn(command, args) {
    // A developer's REDIS_URL or IMPATIENCE_* must never reach a server under test.
    const child = spawn(command, args, {
      env: { PATH: process.env.PATH, ...this.#env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const record = (text) => {
      this.log += text;
    };
    child.stdout.setEncoding("utf8").on("data", record);
    child.stderr.setEncoding("utf8").on("data", record);
    child.on("error", record);
    running.add(child);
    this.#child = child;
    this.#closed = new Promise((resolve) => {
      child.on("close", () => {
        running.delete(child);
        this.#child = null;
        resolve();
      });
    });
  }
}
