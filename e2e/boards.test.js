import assert from "node:assert/strict";
import { becomes, says, shown } from "./support/expect.js";
import { gather, sendClear, sendQuarter, startRace, startSolo, untilRankable } from "./support/race.js";
import { scenario } from "./support/scenario.js";

const address = ({ page }) => page.url().replace(/^http:\/\/[^/]+/, "");

scenario("an open board changes, with no reload, when someone on another node sets a best", async (world) => {
  const [near, far] = await world.twoNodes();
  const [ann, bo] = [await world.player(far, "Ann"), await world.player(far, "Bo")];
  const viewer = await world.secondTab(ann, near);
  await viewer.open("/leaderboards/fourteen/fastest");
  await shown(viewer.heading("First place is open"));
  await shown(viewer.text("Live"));
  await viewer.page.evaluate(() => Object.assign(globalThis, { neverReloaded: true }));

  // Ann starts first and finishes last, so Bo is the faster however slow the machine.
  const [slow, fast] = [await startSolo(ann), await startSolo(bo)];
  await untilRankable(bo);
  await sendClear(bo, fast);
  await becomes(() => viewer.ladder("Fastest on medium"), ["1 Bo"]);
  await sendClear(ann, slow);
  await becomes(() => viewer.ladder("Fastest on medium"), ["1 Bo", "2 Ann*"]);
  assert.equal(await viewer.page.evaluate(() => globalThis.neverReloaded), true);
  await says(bo.results, /Personal best · 1st of 2/);

  const { id } = (await bo.api("GET", "/me")).player;
  const links = viewer.role("list", "Fastest on medium").getByRole("listitem").first().getByRole("link");
  assert.deepEqual(await links.evaluateAll((all) => all.map((link) => link.getAttribute("href"))), [
    `/players/${id}`,
    `/races/${fast.raceId}?player=${id}`,
    `/challenge/${fast.raceId}/${id}`,
  ]);

  await viewer.role("combobox", "Period").selectOption("This week");
  await viewer.role("combobox", "Players").selectOption("My rivals");
  assert.equal(address(viewer), "/leaderboards/fourteen/fastest?period=week&view=rivals");
  await viewer.reload();
  await becomes(() => viewer.ladder("Fastest on medium this week"), ["1 Ann*"]);
  await viewer.page.goBack();
  await becomes(() => viewer.ladder("Fastest on medium this week"), ["1 Bo", "2 Ann*"]);

  await viewer.press(viewer.link("Impatience"));
  await becomes(() => viewer.ladder("Fastest"), ["1 Bo", "2 Ann*"]);
});

scenario("the results say why a rated race did not count", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann"), await world.player(node, "Bo")];
  await gather([ann, bo], { rated: true });
  const deal = await startRace([ann, bo]);
  await sendQuarter(ann, deal);
  await bo.resign();

  const why = /moves no rating and gives no victory, since no person cleared the deal/;
  await says(ann.results, why);
  await says(bo.page.locator(".standings"), /Not rated/);
  await ann.press(ann.link("Review"));
  await says(ann.page.locator(".standings-notes"), why);
});

scenario("a rated race shows each rating's change, and leads to the boards and profiles", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann"), await world.player(node, "Bo")];
  await gather([ann, bo], { rated: true });
  const deal = await startRace([ann, bo]);
  await sendQuarter(bo, deal);
  await untilRankable(ann);
  await sendClear(ann, deal);

  const [won, lost] = (await ann.frames.first("result")).standings;
  await says(ann.results, new RegExp(`Provisional rating ${won.rating.value} \\+${won.rating.change}`));
  await says(bo.results, new RegExp(`Provisional rating ${lost.rating.value} −${-lost.rating.change}`));
  assert.equal(await ann.link("Review").getAttribute("href"), `/races/${deal.raceId}`);
  const challenge = await ann.link("Challenge a friend").getAttribute("href");
  assert.equal(challenge, `/challenge/${deal.raceId}/${won.playerId}`);

  await ann.press(ann.link("Deal’s times"));
  await becomes(() => ann.ladder("Times on one deal"), ["1 Ann*"]);
  await ann.role("radio", "Rating").check();
  await becomes(() => ann.ladder("Highest rated"), ["1 Ann*", "2 Bo"]);
  await says(ann.role("list", "Highest rated"), /provisional/);

  await bo.press(bo.link("Ann", bo.role("table", "Standings")));
  await shown(bo.role("img", new RegExp(`^Rating over 1 rated race: .* to ${won.rating.value}`)));
  await shown(bo.link("Race their best"));
  assert.equal(await bo.button("Delete my profile").count(), 0);
});
