import assert from "node:assert/strict";
import { DESKTOP } from "./support/browser.js";
import { becomes, says, shown } from "./support/expect.js";
import { pilesAfter, sendClear, untilRankable } from "./support/race.js";
import { scenario } from "./support/scenario.js";

/** Takes away what plain HTTP lacks, and keeps what the older way of copying is given. */
function overPlainHttp() {
  delete Navigator.prototype.clipboard;
  delete Navigator.prototype.share;
  addEventListener("copy", ({ target }) => Object.assign(globalThis, { copied: target.value }));
}

scenario("the daily is one attempt that survives a reload, and its result can be shared", async (world) => {
  const node = await world.node();
  const me = await world.player(node, "Ann", { ...DESKTOP, timezoneId: "Asia/Kolkata", locale: "en-GB" });
  await me.page.addInitScript(overPlainHttp);
  await me.open("/daily");
  const card = me.role("region", "Fourteen Out");
  await says(card, /You get one attempt/);
  await shown(me.text(/^at 0?5:30 your time$/));

  await me.press(me.button("Start my attempt", card));
  const deal = await me.dealt();
  const { code, race } = me.room;
  await me.play(deal.line.slice(0, 3));
  await me.stored(3);
  await me.reload();
  await becomes(() => me.piles(), pilesAfter(deal, 3));
  assert.equal(me.room.race.startsAt, race.startsAt);

  const snoop = await world.player(node, "Bo");
  await snoop.open(`/watch/${code}`);
  await shown(snoop.heading("This table is closed to you"));

  await me.open("/daily");
  await me.press(me.link("Resume", card));
  await becomes(() => me.piles(), pilesAfter(deal, 3));
  await untilRankable(me);
  await sendClear(me, deal, 3);
  await becomes(async () => (await me.figures(me.results)).Rank, "1st of 1");
  await shown(me.role("img", /^The run in 13 stretches/));
  await says(me.results, /Next deal in\s+\d+:\d\d:\d\d/);

  assert.equal(await me.link("All dailies").getAttribute("href"), "/daily?game=fourteen");

  await me.press("Share result");
  await shown(me.page.getByText("Result copied").first());
  const [title, ...rest] = (await me.page.evaluate(() => globalThis.copied)).split("\n");
  const { Time } = await me.figures(me.results);
  assert.match(title, /^Impatience daily · Fourteen Out · \d+ \w+ \d{4}$/);
  assert.deepEqual(rest, [
    "🟩".repeat(13),
    `${Time} · 26 moves · 1st of 1`,
    `${node.url}/daily?game=fourteen`,
  ]);

  await me.go("Daily");
  await becomes(() => me.figures(card), { Time, Rank: "1st of 1", Moves: "26" });
  await becomes(() => me.ladder("Today’s times", card), ["1 Ann*"]);
  assert.equal(await me.button("Start my attempt", card).count(), 0);
  await shown(me.button("Start my attempt", me.role("region", "Exit")));

  const ghost = { raceId: race.id, playerId: race.racers[0].playerId };
  await me.enter((await me.api("POST", "/solo", { ghost })).room.code);
  await sendClear(me, await me.dealt());
  await shown(me.heading("You beat your ghost!").or(me.heading("The ghost wins")));
  assert.deepEqual(await me.results.getByRole("link").allTextContents(), ["Review"]);
});
