import assert from "node:assert/strict";
import { violations } from "./support/axe.js";
import { PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { gather, sendClear, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";

const seatOf = (player, name) => player.seats.filter({ hasText: name });

scenario("an owner returns to a room that others have raced in and locked", async (world) => {
  const [one, two] = await world.twoNodes();
  const ann = await world.player(one, "Ann", PHONE);
  const [bo, cy] = [await world.player(two, "Bo", PHONE), await world.player(one, "Cy")];
  await gather([ann, bo, cy]);
  await ann.press("Leave");
  await says(seatOf(cy, "Bo"), /Stand-in host/);
  await shown(cy.heading("Ann’s room"));

  const deal = await startRace([bo, cy]);
  await bo.press("Host tools");
  await bo.press(bo.role("switch", "Sound"));
  await becomes(() => bo.page.locator(".mute").getAttribute("aria-pressed"), "true");
  await bo.press(bo.role("switch", "Locked"));
  await bo.press("Options for Cy");
  await bo.press("Remove from room");
  await bo.press("Remove");
  await shown(cy.heading("The host removed you"));
  await sendClear(bo, deal);
  await shown(bo.results);

  await ann.reload();
  await ann.press(ann.link(/^Ann’s room Yours · Fourteen Out · Locked/));
  await says(seatOf(ann, "Ann"), /Owner/);
  await shown(ann.button("Settings"));
  await hidden(bo.button("Settings"));
  await says(ann.role("list", "Points"), /Bo\s+1 win\s+2 points[\s\S]+Cy\s+0 wins\s+0 points/);
  const review = ann.link("Race 1, Fourteen Out, won by Bo");
  assert.equal(await review.getAttribute("href"), `/races/${deal.raceId}`);

  await bo.api("PATCH", "/me", { name: "Bob" });
  await says(ann.role("list", "Points"), /Bob/);
  await becomes(async () => (await bo.standings())[0].name, "Bob");

  await ann.press("1 removed");
  await ann.press("Readmit Cy");
  await says(ann.dialog("Removed people"), /Nobody is kept out now/);
  await ann.press("Close");
  await cy.press(cy.link("Try again"));
  await shown(cy.text("This room is locked, so you can only watch."));

  await ann.press("Options for Bob");
  await ann.press("Hand over the room");
  await ann.press("Hand over");
  await shown(ann.heading("Bob’s room"));
  await ann.press("Leave");
  await says(ann.dialog("Leave this room?"), /locked/);
});

scenario("a host who just watches is remembered as one, and alone starts the race", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann"), await world.player(node, "Bo", PHONE)];
  await gather([ann, bo]);
  await ann.press("Add bot");
  await ann.press(ann.button(/^Easy bot/));
  await ann.press("Settings");
  await ann.press(ann.role("switch", "Host starts"));
  await ann.press("Save");
  await ann.press("Just watch");
  await shown(ann.button("Take a seat"));
  await ann.press("Leave");
  await becomes(() => bo.room.members.length, 2);

  const room = ann.link(/^Ann’s room Yours/);
  await shown(room);
  assert.deepEqual(await violations(ann), []);
  await ann.press(room);
  await shown(ann.button("Take a seat"));
  await bo.press("Ready");
  await shown(bo.text("You are ready. Waiting for the host to start."));
  await shown(ann.text("1 of 1 ready. It starts when you say."));
  await ann.press("Start race");
  await shown(bo.table);
  await shown(ann.text("You are watching"));
});
