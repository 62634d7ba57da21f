import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { says, shown } from "./support/expect.js";
import { gather, sendClear, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";

const TOKEN = "the-admin-token-of-this-test";

scenario("an open results page follows a removal and its restoration", async (world) => {
  const node = await world.node({ flags: ["--admin-token", TOKEN] });
  const [cheat, ann] = [await world.player(node, "Cheat"), await world.player(node, "Ann", PHONE)];
  await gather([cheat, ann], { game: "fourteen" });
  const deal = await startRace([cheat, ann]);
  await sendClear(cheat, deal);
  await sendClear(ann, deal);
  await shown(ann.heading("Cheat wins"));

  const { player } = await cheat.api("GET", "/me");
  async function amend(action) {
    const { status } = await fetch(node.link(`/api/v1/admin/races/${deal.raceId}/${action}`), {
      method: "POST",
      headers: { Authorization: `Bearer ${TOKEN}` },
      body: JSON.stringify({ playerId: player.id }),
    });
    assert.equal(status, 204);
  }
  const standings = ({ page }) => page.getByRole("table", { name: "Standings", exact: true });

  await amend("remove");
  await shown(cheat.heading("Result removed"));
  await says(standings(ann), /1.*Ann.*–.*Cheat.*Removed/s);
  await cheat.open(`/races/${deal.raceId}`);
  await says(standings(cheat), /1.*Ann.*–.*Cheat.*Removed/s);

  await amend("restore");
  await shown(ann.heading("Cheat wins"));
});
