import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, shown } from "./support/expect.js";
import { dealtToAll, gather, pilesAfter, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";
import { eventually } from "./support/wait.js";

scenario("a stranger watches every board live from the home page, and enlarges one", async (world) => {
  const [near, far] = await world.twoNodes();
  const ann = await world.player(near, "Ann");
  const bo = await world.player(far, "Bo", PHONE);
  const watcher = await world.stranger(far);
  await watcher.open("/");
  await gather([ann, bo], { public: true, rated: false, seats: 2 });
  // The host goes first, since a guest who is ready alone in a public room is soon sent off with bots.
  await ann.press("Ready");
  await shown(bo.text("Ann is ready. Are you?"));
  await bo.press("Ready");
  const deal = await dealtToAll([ann, bo]);
  const showsAfter = (name, pairs) =>
    becomes(
      () => watcher.liveSuits(name),
      pilesAfter(deal, pairs).map((pile) => pile.map(([, suit]) => suit)),
    );

  await watcher.press(watcher.role("link", "Watch now"));
  await showsAfter("Ann", 0);
  await showsAfter("Bo", 0);
  assert.equal(await watcher.liveBoards.count(), 2);

  await Promise.all([ann.play(deal.line.slice(0, 3)), bo.play(deal.line.slice(0, 1))]);
  await showsAfter("Ann", 3);
  await showsAfter("Bo", 1);
  await becomes(() => watcher.pairsLeftOnTrack(), { Ann: 23, Bo: 25 });

  const width = async (name) => (await watcher.liveBoard(name).boundingBox()).width;
  const before = await width("Bo");
  await watcher.press(watcher.liveBoard("Bo"));
  await eventually(async () => assert.ok((await width("Bo")) > Math.max(before, await width("Ann"))));
  assert.equal(await watcher.liveBoard("Bo").getAttribute("aria-pressed"), "true");
  await bo.play(deal.line.slice(1, 2));
  await showsAfter("Bo", 2);

  assert.equal((await watcher.api("GET", "/me")).player, null);
  assert.deepEqual(ann.frames.all("boards"), [], "someone still racing was sent a rival's cards");
});

scenario("a late arrival watches, and is seated next round", async (world) => {
  const [near, far] = await world.twoNodes();
  const ann = await world.player(near, "Ann");
  const late = await world.player(far, "Late", PHONE);
  const code = await gather([ann]);
  await startRace([ann]);

  await late.enter(code);
  await shown(late.text("You are seated next round"));
  await shown(late.liveBoard("Ann"));
  assert.equal(await late.table.count(), 0);

  await ann.resign();
  await becomes(() => late.seatedNames(), ["Ann", "Late"]);
  await late.press("Ready");
  await ann.press("Rematch");
  const { line } = await dealtToAll([ann, late]);
  await late.play(line.slice(0, 1));
  await becomes(() => ann.pairsLeftOnTrack(), { Ann: 26, Late: 25 });
});
