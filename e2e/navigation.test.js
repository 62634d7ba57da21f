import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, says, shown } from "./support/expect.js";
import { playField, seatField } from "./support/field.js";
import { sendQuarter, untilRankable } from "./support/race.js";
import { scenario } from "./support/scenario.js";

const FIELD = 34;

scenario("a large field shares a podium step, and its board can be paged and come back to", async (world) => {
  const node = await world.node();
  const [ann, field] = [await world.player(node, "Ann", PHONE), await world.stranger(node)];
  await seatField(field, await ann.host({ rated: true, seats: FIELD + 2 }), FIELD);
  await becomes(() => ann.room.members.filter(({ ready }) => ready).length, FIELD);
  await ann.press("Start race");
  const deal = await ann.dealt();
  await sendQuarter(ann, deal);
  await untilRankable(ann);
  await playField(field, deal, [26, 9, ...Array(FIELD - 2).fill(8)]);
  await says(ann.page.locator('.podium [data-place="3"]'), /Racer 3\s+Racer 4\s+and 30 more\s+3\s+18 pairs/);

  await ann.open("/leaderboards/fourteen/rating?view=around");
  await shown(ann.text("30–35 of 35"));
  await ann.press("Previous");
  await shown(ann.text("5–29 of 35"));

  const scrolled = () => ann.page.evaluate(() => Math.round(scrollY));
  const row = ann.role("list", "Highest rated").getByRole("link").nth(20);
  await row.scrollIntoViewIfNeeded();
  const left = await scrolled();
  assert.ok(left > 500);
  await ann.press(row);
  await shown(ann.heading("History"));
  assert.equal(await scrolled(), 0);
  await ann.page.goBack();
  await becomes(scrolled, left);
  await ann.reload();
  await becomes(scrolled, left);

  await ann.press("Previous");
  await shown(ann.text("1–25 of 35"));
  assert.equal(await ann.button("Previous").count(), 0);
});

scenario("a link about one game opens on that game", async (world) => {
  const me = await world.stranger(await world.node(), PHONE);
  const firstDaily = () => me.page.getByRole("main").getByRole("heading", { level: 2 }).first().textContent();
  await me.open("/leaderboards/exit/daily");
  await me.press(me.link("Play today’s deal"));
  await shown(me.heading("Daily deal"));
  await becomes(firstDaily, "Exit");

  await me.open("/leaderboards/exit/rating");
  await me.press(me.link("Find a race"));
  await shown(me.heading("Exit in one line"));
  await me.press(me.link("Daily deal"));
  await shown(me.heading("Daily deal"));
  await becomes(firstDaily, "Exit");
  await me.open("/daily?game=fourteen");
  await becomes(firstDaily, "Fourteen Out");

  await me.open("/?game=exit");
  await me.chooseGame("Fourteen Out");
  await me.reload();
  await shown(me.heading("Fourteen Out in one line"));
});

scenario("history repeats no row after a new race, and is as long after Back", async (world) => {
  const ann = await world.player(await world.node(), "Ann");
  const reader = await world.secondTab(ann);
  const played = [];
  async function giveUp() {
    const { raceId } = await ann.frames.first("board", (board) => !played.includes(board.raceId));
    await ann.send({ type: "move", raceId, seq: 1, action: "resign" });
    await ann.frames.first("result", (result) => result.raceId === raceId);
    await ann.send({ type: "ready", ready: true });
    played.unshift(raceId);
  }
  const races = reader.role("list", "Races");
  const listed = () =>
    races.evaluate((list) => [...list.querySelectorAll("a")].map(({ pathname }) => pathname.split("/")[2]));

  await ann.enter((await ann.api("POST", "/solo", { game: "fourteen" })).room.code);
  for (let i = 0; i < 11; i++) await giveUp();
  await reader.open(`/players/${ann.room.hostId}`);
  await becomes(listed, played.slice(0, 10));
  await shown(reader.text("11 games · 0 clears"));
  await giveUp();
  await reader.press("Show more");
  await becomes(listed, played.slice(1));

  await reader.press(races.getByRole("link").last());
  await shown(reader.heading("Fourteen Out review"));
  await reader.page.goBack();
  await becomes(listed, played.slice(0, 11));
});
