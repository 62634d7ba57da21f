import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Daemon } from "./daemon.js";
import { freePort } from "./port.js";
import { scratchFolder } from "./scratch.js";

const TEMP_PATHS = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

/** nginx with the documented settings, but for their ports. A player takes it in the node's place. */
export class Nginx extends Daemon {
  url = "";
  #folder = scratchFolder("nginx");
  #site;

  /** `file` is in docs/operators, and `edit` may change what it says. */
  constructor(name, node, edit = (site) => site, file = "nginx.conf") {
    super(name);
    const documented = readFileSync(new URL(`../../docs/operators/${file}`, import.meta.url), "utf8");
    this.#site = edit(documented).replace("127.0.0.1:8080", new URL(node.url).host);
  }

  async start() {
    const file = join(this.#folder, "nginx.conf");
    const args = async () => {
      this.url = `http://127.0.0.1:${await freePort()}`;
      const site = this.#site.replace("listen 80;", `listen ${new URL(this.url).host};`);
      const temps = TEMP_PATHS.map((kind) => `${kind}_temp_path ${this.#folder};`).join(" ");
      // One process, so that stopping it leaves no worker behind.
      const main = "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}";
      writeFileSync(file, `${main}\nhttp { access_log off; ${temps}\n${site}\n}`);
      return ["-p", this.#folder, "-c", file, "-e", "stderr"];
    };
    await this.launch("nginx", args, /\[notice\].* nginx\/\d/);
    return this;
  }

  link(target) {
    const { pathname, search } = new URL(target, this.url);
    return this.url + pathname + search;
  }
}
