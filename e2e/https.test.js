import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { DESKTOP } from "./support/browser.js";
import { shown } from "./support/expect.js";
import { gather, sendClear, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";
import { scratchFolder } from "./support/scratch.js";

/** Makes a self-signed certificate, and returns the flags that serve it. */
async function certificateFlags() {
  const folder = scratchFolder("tls");
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1".split(" ");
  await promisify(execFile)("openssl", [...request, "-out", cert, "-keyout", key]);
  return ["--tls-cert", cert, "--tls-key", key];
}

scenario("friends race over WSS on pages that came by HTTP/2", async (world) => {
  const node = await world.node({ flags: await certificateFlags() });
  const device = { ...DESKTOP, ignoreHTTPSErrors: true };
  const [ann, bo] = [await world.player(node, "Ann", device), await world.player(node, "Bo", device)];
  const sockets = [];
  ann.page.on("websocket", (socket) => sockets.push(new URL(socket.url()).protocol));

  await gather([ann, bo]);
  assert.ok((await ann.inviteLink()).startsWith(`${node.url}/r/`));
  const deal = await startRace([ann, bo]);
  await ann.play(deal.line.slice(0, 2));
  await ann.stored(2);
  await bo.send({ type: "move", raceId: deal.raceId, seq: 1, action: "resign" });
  await sendClear(ann, deal, 2);
  await shown(bo.heading("Ann wins"));

  const loadedBy = await ann.page.evaluate(
    () => performance.getEntriesByType("navigation")[0].nextHopProtocol,
  );
  assert.deepEqual([loadedBy, ...new Set(sockets)], ["h2", "wss:"]);
  const cookies = await ann.page.context().cookies();
  assert.deepEqual(new Set(cookies.map(({ secure }) => secure)), new Set([true]));
});
