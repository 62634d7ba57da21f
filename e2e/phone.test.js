// What a small screen must keep in view, however much a player has going on.
import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, hidden, shown } from "./support/expect.js";
import { playField, seatField } from "./support/field.js";
import { ask, inboxAlert } from "./support/friends.js";
import { scenario } from "./support/scenario.js";

/** Whether a control is wholly on screen with nothing over it, without scrolling. */
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { x, width, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(x + width / 2, y)));
  });

scenario("a regular's home keeps Play now and the header in sight", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann", PHONE), await world.player(node, "Bo")];
  for (const game of ["fourteen", "exit", "nestor", "elevens"]) {
    await ann.enter((await ann.api("POST", "/solo", { game })).room.code);
    await shown(ann.place(0));
  }
  await ann.api("POST", "/daily/exit", {});
  await ask(bo, ann);

  await ann.open("/");
  await shown(inboxAlert(ann));
  for (const control of [ann.button("Play now"), ann.link("Daily"), ann.link("Friends, 1 waiting")])
    await becomes(() => isInSight(control), true);
  await ann.press("Keep it for later");
  assert.equal(await isInSight(ann.role("group", "Unfinished daily Exit")), true);
  assert.equal(await ann.link("Resume").count(), 5);

  await shown(ann.heading("The tables are quiet"));
  for (const needless of [ann.role("group", "Filters"), ann.heading("Live now")]) await hidden(needless);

  await ann.host();
  await shown(ann.button("Settings"));
  const [brand, tools] = await Promise.all(
    [".brand", ".room-tools"].map((part) => ann.page.locator(part).boundingBox()),
  );
  assert.ok(brand.x + brand.width <= tools.x, "the site's name runs under the room's tools");
});

scenario("a watcher sees first the boards that are still in play", async (world) => {
  const node = await world.node();
  const [ann, watcher] = [await world.player(node, "Ann"), await world.stranger(node, PHONE)];
  const field = await world.stranger(node);
  const code = await ann.host();
  await seatField(field, code, 7);
  await ann.press("Start race");
  const deal = await ann.dealt();
  await watcher.open(`/watch/${code}`);
  await shown(watcher.liveBoard("Ann"));

  await playField(field, deal, [26, 26, 26, 26, 26, 3]);
  const moods = () =>
    watcher.page
      .locator(".boards-grid")
      .evaluate((grid) => [...grid.children].map((tile) => tile.dataset.mood));
  await becomes(async () => (await moods()).filter((mood) => mood === "racing").length, 2);
  assert.deepEqual((await moods()).slice(0, 2), ["racing", "racing"]);
});
