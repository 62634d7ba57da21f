import assert from "node:assert/strict";
import axe from "axe-core";
import { PHONE } from "./support/browser.js";
import { becomes, shown } from "./support/expect.js";
import { gather, sendClear, startRace, startSolo, untilRankable } from "./support/race.js";
import { scenario } from "./support/scenario.js";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** Checks what a player has on screen, in both themes. */
async function audit(player, what) {
  const { page } = player;
  await becomes(() => page.locator(".loading, .ladder-loading").count(), 0);
  await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(
      (runOnly) => globalThis.axe.run({ runOnly, resultTypes: ["violations"] }),
      WCAG_22_AA,
    );
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    assert.deepEqual(found, [], `${what}, ${colorScheme}`);
  }
  assert.equal((await player.overflow()).x, 0, `${what} scrolls sideways`);
}

scenario("axe-core finds nothing on any page of a phone, in either theme", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann", PHONE), await world.player(node, "Bo")];
  await gather([ann, bo], { rated: true });
  await audit(ann, "the lobby");
  const deal = await startRace([ann, bo]);
  await audit(ann, "the table");
  await bo.resign();
  await untilRankable(ann);
  await sendClear(ann, deal);
  await shown(ann.role("img", /^Chart of/));
  await audit(ann, "a race's results");

  await sendClear(ann, await startSolo(ann));
  await shown(ann.role("img", /^Chart of/));
  await audit(ann, "a solo game's results");
  await startSolo(ann, { game: "exit" });

  const { id } = (await ann.api("GET", "/me")).player;
  for (const path of [
    "/",
    "/daily",
    "/leaderboards",
    "/leaderboards/fourteen/rating",
    "/leaderboards/fourteen/daily",
    "/leaderboards/fourteen/deal",
    `/players/${id}`,
    "/recover",
    `/races/${deal.raceId}`,
    `/challenge/${deal.raceId}/${id}`,
    "/how-to-play",
  ]) {
    await ann.open(path);
    await shown(ann.page.locator("main > :not(.notice) h1"));
    await audit(ann, path);
  }
});
