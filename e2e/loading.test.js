import assert from "node:assert/strict";
import { Balancer } from "./support/balancer.js";
import { laterBinary } from "./support/binary.js";
import { openCold, raceUnderWay } from "./support/cold-link.js";
import { becomes, shown } from "./support/expect.js";
import { gather, sendClear, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";

const NOT_FOUND = /status of 404|Refused to (apply|execute)/;

/** Returns a function that says how many documents a tab has loaded. */
function countLoads({ page }) {
  let loads = 0;
  page.on("domcontentloaded", () => loads++);
  return () => loads;
}

const versionOf = ({ page }) => page.evaluate(() => document.documentElement.dataset.version ?? "earlier");

scenario("a cold link to a race takes at most 20 requests and 100 KB", async (world) => {
  const race = await raceUnderWay(world);
  for (const [who, cookies] of Object.entries(race.visitors)) {
    const { requests, bytes } = await openCold(world, race, cookies);
    assert.ok(requests.length <= 20, `a ${who} made ${requests.length} requests`);
    assert.ok(bytes <= 100_000, `a ${who} was sent ${bytes} bytes`);
  }
});

scenario("a page mends itself during a rolling upgrade, and loses nothing", async (world) => {
  const redis = await world.redis();
  const nodes = {
    earlier: await world.node({ redis }),
    later: await world.node({ redis, program: await laterBinary() }),
  };

  async function visit(choose) {
    const balancer = await new Balancer(choose).start();
    const visitor = await world.stranger(balancer);
    visitor.expectErrors(NOT_FOUND);
    const loads = countLoads(visitor);
    await visitor.open("/leaderboards");
    return { balancer, visitor, loads };
  }

  // Some files are asked of the wrong version until the upgrade ends, one way or the other.
  for (const [from, to, strays] of [
    ["earlier", "later", /^\/assets\//],
    ["later", "earlier", /^\/assets\/main-\w+\.js/],
    ["earlier", "later", /^\/assets\/main-\w+\.css/],
    ["later", "earlier", /^\/assets\/pages-\w+\.css/],
  ]) {
    const { balancer, visitor, loads } = await visit((path) => nodes[strays.test(path) ? to : from]);
    await shown(visitor.text(/Part of Impatience did not arrive/));
    await becomes(() => balancer.paths.filter((path) => path.startsWith("/leaderboards")).length > 5, true);
    assert.equal(loads(), 1, "it reloaded while that could not help");
    balancer.choose = () => nodes[to];
    await shown(visitor.heading("Leaderboards"));
    assert.deepEqual([await versionOf(visitor), loads()], [to, 2]);
  }

  // The nodes take turns, and the upgrade never ends.
  let turn = 0;
  const { visitor, loads } = await visit(() => Object.values(nodes)[turn++ % 2]);
  await shown(visitor.heading("Leaderboards"));
  assert.ok(loads() <= 2, `${loads()} loads`);

  // The results' files are gone from the start of a race, which is played to its end before any reload.
  const balancer = await new Balancer((path) => nodes[/\/extras-/.test(path) ? "later" : "earlier"]).start();
  const [ann, bob] = [await world.player(balancer, "Ann"), await world.player(nodes.later, "Bob")];
  ann.expectErrors(NOT_FOUND);
  const annsLoads = countLoads(ann);
  await gather([ann, bob]);
  await ann.role("textbox", "Message").fill("half a thought");
  const deal = await startRace([ann, bob]);
  await becomes(() => balancer.paths.some((path) => path.includes("/extras-")), true);
  balancer.choose = () => nodes.later;
  await bob.resign();
  await ann.play(deal.line.slice(0, 2));
  assert.equal(annsLoads(), 1);
  await sendClear(ann, deal, 2);
  await shown(ann.results);
  assert.deepEqual([await versionOf(ann), annsLoads()], ["later", 2]);
  assert.equal(await ann.role("textbox", "Message").inputValue(), "half a thought");
});

scenario("reloads that do not help come to an end, and an old browser is told so", async (world) => {
  const node = await world.node();
  const unlucky = await world.stranger(node);
  unlucky.expectErrors(/ERR_FAILED/);
  // The check before a reload finds every file, and the page itself never gets its stylesheet.
  await unlucky.page.route("**/*.css", (route) =>
    route.request().resourceType() === "stylesheet" ? route.abort() : route.continue(),
  );
  const loads = countLoads(unlucky);
  await unlucky.open("/");
  await becomes(loads, 4);
  await unlucky.page.waitForLoadState("networkidle");
  assert.equal(loads(), 4);
  await shown(unlucky.heading("Still loading"));

  const old = await world.stranger(node);
  await old.page.addInitScript(() => delete Array.prototype.toSorted);
  await old.open("/");
  await shown(old.heading("This browser is too old for Impatience"));
});
