import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { violations } from "./support/axe.js";
import { PHONE } from "./support/browser.js";
import { says } from "./support/expect.js";
import { appoint } from "./support/moderation.js";
import { scenario } from "./support/scenario.js";
import { scratchFolder } from "./support/scratch.js";
import { eventually } from "./support/wait.js";

scenario("a moderator is told that a backup has failed, and the site goes on", async (world) => {
  const redis = await world.redis();
  execFileSync("redis-cli", ["-u", redis.url, "SET", "imp:{record:damaged}:state", "not a hash"]);
  const node = await world.node({ redis, flags: ["--backup-dir", scratchFolder("backups")] });
  const mo = await world.player(node, "Mo", PHONE);
  await appoint(mo);
  await eventually(async () => assert.ok((await mo.api("GET", "/admin/summary")).backup?.failure));

  await mo.open("/admin");
  await says(mo.page.getByRole("main"), /Last backup\s*None yet.*The latest backup failed.*damaged/s);
  assert.deepEqual(await violations(mo), []);
});
