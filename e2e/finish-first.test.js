import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { hidden, says, shown } from "./support/expect.js";
import { scenario } from "./support/scenario.js";

scenario("someone who finishes first is in the next race, and has one way to start it", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann", PHONE), await world.player(node, "Bo", PHONE)];
  await ann.open("/");
  await ann.press("Play now");
  await ann.dealt();
  await bo.open("/");
  await bo.press("Alert me");
  await shown(bo.role("complementary", "Race alert"));
  await bo.press("Race them");
  await ann.press("Finish first");
  await bo.press("Warm up against bots");
  await bo.dealt();
  await says(bo.page.locator(".course"), /Warm-up\. You will be called back/);

  await ann.resign();
  await shown(ann.text("Bo will race you next"));
  await hidden(ann.button("Rematch"));
  await ann.press("Race now");
  const [hers, his] = await Promise.all([ann.dealt(), bo.dealt()]);
  assert.equal(hers.raceId, his.raceId);

  await ann.resign();
  await bo.resign();
  await says(bo.role("list", "People you raced"), /Ann/);
  await ann.api("PATCH", "/me", { name: "Annabel" });
  await says(bo.role("list", "People you raced"), /Annabel/);
});
