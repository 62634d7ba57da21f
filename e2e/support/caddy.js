import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Daemon } from "./daemon.js";
import { freePort } from "./port.js";
import { scratchFolder } from "./scratch.js";

/** It must neither open its admin port nor ask anyone for a certificate. */
const OPTIONS = "{\n\tadmin off\n\tauto_https off\n}\n";

/** Caddy with a documented Caddyfile, but on loopback and plain HTTP. */
export class Caddy extends Daemon {
  url = "";
  #folder;
  #site;

  /** `file` is in docs/operators, and `edit` may change what it says. */
  constructor(name, node, edit = (site) => site, file = "Caddyfile") {
    const folder = scratchFolder("caddy");
    super(name, { HOME: folder });
    this.#folder = folder;
    const documented = readFileSync(new URL(`../../docs/operators/${file}`, import.meta.url), "utf8");
    this.#site = edit(documented).replace("127.0.0.1:8080", new URL(node.url).host);
  }

  async start() {
    const file = join(this.#folder, "Caddyfile");
    const args = async () => {
      this.url = `http://127.0.0.1:${await freePort()}`;
      writeFileSync(
        file,
        OPTIONS + this.#site.replace(/^\S*example\.org \{/m, `${this.url} {\n\tbind 127.0.0.1`),
      );
      return ["run", "--config", file];
    };
    await this.launch("caddy", args, /serving initial configuration/);
    return this;
  }
}
