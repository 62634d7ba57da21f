import assert from "node:assert/strict";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DESKTOP, newPage } from "./browser.js";
import { Caddy } from "./caddy.js";
import { Nginx } from "./nginx.js";
import { Node } from "./node.js";
import { Player } from "./player.js";
import { Redis } from "./redis.js";

/** The servers and people of one test. */
export class World {
  #daemons = [];
  #players = [];

  redis() {
    return this.#start(new Redis(`redis-${this.#daemons.length + 1}`));
  }

  /** Starts a node, on the embedded store unless given `{ redis }`. `{ flags }` override its defaults. */
  node(options) {
    return this.#start(new Node(`node-${this.#daemons.length + 1}`, options));
  }

  /** Starts nginx in front of a node. `edit` may change its settings, and `file` names others. */
  nginx(node, edit, file) {
    return this.#start(new Nginx(`nginx-${this.#daemons.length + 1}`, node, edit, file));
  }

  /** The same with Caddy. */
  caddy(node, edit, file) {
    return this.#start(new Caddy(`caddy-${this.#daemons.length + 1}`, node, edit, file));
  }

  /** Starts two nodes that share one Redis. */
  async twoNodes(options) {
    const redis = await this.redis();
    return [await this.node({ ...options, redis }), await this.node({ ...options, redis })];
  }

  /** Someone who has never been to the site. `device` is what `newPage` takes. */
  async stranger(node, device = DESKTOP) {
    return this.#tab(await newPage(device), { name: "stranger", node, device });
  }

  /** Someone who already has a name. */
  async player(node, name, device = DESKTOP) {
    const player = await this.#tab(await newPage(device), { name, node, device });
    await player.api("POST", "/players", { name });
    return player;
  }

  /** Another tab in a player's browser. */
  async secondTab({ page, name, node, device }, otherNode = node) {
    return this.#tab(await page.context().newPage(), { name, node: otherNode, device });
  }

  get unexpectedErrors() {
    return this.#players.flatMap(({ name, unexpectedErrors }) =>
      unexpectedErrors.map((e) => `${name}: ${e}`),
    );
  }

  assertNoErrors() {
    assert.deepEqual(this.unexpectedErrors, [], "the browser reported errors");
  }

  /** Writes every tab's screenshot and errors, and every server's log, into `folder`. */
  async keepEvidence(folder) {
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
    // A tab that has closed or crashed must not cost the rest.
    await Promise.allSettled([
      writeFile(join(folder, "browser-errors.log"), this.unexpectedErrors.join("\n")),
      ...this.#daemons.map(({ name, log }) => writeFile(join(folder, `${name}.log`), log)),
      ...this.#players.map(({ page }, i) => page.screenshot({ path: join(folder, `tab-${i + 1}.png`) })),
    ]);
  }

  async close() {
    const contexts = new Set(this.#players.map(({ page }) => page.context()));
    await Promise.allSettled([...contexts].map((context) => context.close()));
    await Promise.all(this.#daemons.map((daemon) => daemon.stop("SIGKILL")));
  }

  #start(daemon) {
    this.#daemons.push(daemon);
    return daemon.start();
  }

  #tab(page, about) {
    const player = new Player(page, about);
    this.#players.push(player);
    return player;
  }
}
