// A room follows its players round the site.
import assert from "node:assert/strict";
import { violations } from "./support/axe.js";
import { PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { dealtToAll, gather, pilesAfter, sendClear, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";

scenario("a racer who is reading Review is called back for the next race", async (world) => {
  const [one, two] = await world.twoNodes();
  const [ann, bo] = [await world.player(one, "Ann"), await world.player(two, "Bo", PHONE)];
  await gather([ann, bo]);
  await startRace([ann, bo]);
  await Promise.all([ann.resign(), bo.resign()]);

  await bo.press(bo.link("Review"));
  await shown(bo.heading("Fourteen Out review"));
  await shown(bo.heldBar);
  await bo.reload();
  await ann.press("Rematch");
  await says(bo.heldBar, /Ann’s room\s+Ann is ready\. Are you\?/);
  await bo.press(bo.button("Ready", bo.heldBar));
  const deal = await dealtToAll([ann, bo]);
  await hidden(bo.heldBar);

  // Walking away from the table keeps the run, and the way back starts from its last move.
  await bo.play(deal.line.slice(0, 2));
  await bo.stored(2);
  await bo.press(bo.link("Home"));
  await says(bo.heldBar, /Your race is on/);
  await bo.press(bo.button("Leave room", bo.heldBar));
  await bo.press(bo.button("Stay", bo.dialog("Leave this race?")));
  await bo.press(bo.link("Race", bo.heldBar));
  await becomes(() => bo.piles(), pilesAfter(deal, 2));
  await bo.play(deal.line.slice(2, 3));
  await bo.stored(3);
});

scenario("the call to a race waits for someone who is typing, or playing alone", async (world) => {
  const node = await world.node();
  const [ann, bo, cy] = await Promise.all(["Ann", "Bo", "Cy"].map((name) => world.player(node, name)));
  await gather([ann, bo, cy]);
  await cy.press("Ready");
  await shown(cy.button("Cancel ready"));
  for (const guest of [bo, cy]) await guest.press(guest.link("Impatience"));
  const field = bo.role("textbox", "Room code or link");
  await field.fill("ABC");
  await shown(bo.heldBar);
  assert.deepEqual(await violations(bo), []);
  await cy.press(cy.link("Daily"));
  await cy.press(cy.button("Start my attempt", cy.role("region", "Fourteen Out")));
  await shown(cy.page.locator("[data-table] [data-card]").first());
  const alone = await cy.piles();
  await becomes(() => ann.room.members.some(({ ready }) => ready), false);
  await hidden(cy.heldBar);

  await ann.press("Start race");
  for (const guest of [bo, cy]) await says(guest.heldBar, /Your race/);
  assert.equal(await field.inputValue(), "ABC");
  assert.deepEqual(await cy.piles(), alone);
  const { piles } = await ann.dealt();
  const [call, clock] = [await cy.heldBar.boundingBox(), await cy.page.locator(".table-bar").boundingBox()];
  assert.ok(call.y < clock.y && clock.y >= call.height, "the call hides the daily's clock");
  for (const guest of [bo, cy]) await guest.press(guest.link("Race", guest.heldBar));
  await cy.press(cy.button("Go to the race", cy.dialog("Leave the daily for the race?")));
  for (const guest of [bo, cy]) await becomes(() => guest.piles(), piles);
  assert.equal((await cy.api("GET", "/me")).unfinished.length, 1);
});

scenario("nobody is rated or waited for in a race that they never opened", async (world) => {
  // Long enough for a busy machine to leave before the deal.
  const [one, two] = await world.twoNodes({ flags: ["--countdown", "6s"] });
  const [ann, bo] = [await world.player(one, "Ann"), await world.player(two, "Bo", PHONE)];
  const cy = await world.player(one, "Cy");
  const code = await gather([ann, bo, cy], { public: true, hostStarts: true });
  await bo.press("Ready");
  await shown(bo.button("Cancel ready"));
  await bo.press(bo.link("Impatience"));
  await bo.role("textbox", "Room code or link").fill("ABC");
  await cy.open("/");
  await cy.submitRoomCode(code);
  await becomes(() => cy.seatedNames(), ["Ann", "Bo", "Cy"]);
  await cy.press("Ready");
  await becomes(() => ann.room.members.filter(({ ready }) => ready).length, 2);
  // The page goes Back by itself, so that a busy machine cannot make it miss the countdown.
  await cy.page.evaluate(() => {
    new MutationObserver((_, observer) => {
      if (!document.body.classList.contains("at-table")) return;
      observer.disconnect();
      history.back();
    }).observe(document.body, { attributeFilter: ["class"] });
  });
  await ann.press("Start race");
  await shown(cy.button("Play now"));
  const deal = await ann.dealt();
  await says(bo.heldBar, /Your race is on/);
  assert.equal(await cy.link("Back to the race").count(), 0);
  await cy.enter(code);
  await shown(cy.heading("You missed this race"));

  await sendClear(ann, deal);
  await says(bo.heldBar, /You missed the race/);
  const { standings } = await ann.frames.first("result");
  assert.deepEqual(standings.map(({ name, absent, rating }) => [name, absent, rating]).sort(), [
    ["Ann", false, null],
    ["Bo", true, null],
    ["Cy", true, null],
  ]);
  assert.deepEqual(bo.frames.all("board"), []);
});

scenario(
  "Back from the Play now lobby gives up the seat, and so does entering another room",
  async (world) => {
    const [one, two] = await world.twoNodes();
    const [ann, bo] = [await world.player(one, "Ann"), await world.player(two, "Bo", PHONE)];
    const code = await ann.host({ public: true });
    await bo.open("/");
    await becomes(() => bo.listedRooms(), ["Ann’s room"]);
    await bo.press("Play now");
    await becomes(() => bo.seatedNames(), ["Ann", "Bo"]);
    await bo.page.goBack();
    // A seat that was only abandoned would show as offline first.
    await becomes(() => ann.seatedNames(), ["Ann"]);
    await shown(bo.button("Play now"));
    assert.equal(await bo.heldBar.count(), 0);
    const connected = ann.frames.all("room").map(({ room }) => room.members[1]?.online);
    assert.equal(connected.lastIndexOf(false) < connected.indexOf(true), true, "Bo went offline in his seat");

    await bo.submitRoomCode(code);
    await becomes(() => bo.seatedNames(), ["Ann", "Bo"]);
    await bo.press(bo.link("Impatience"));
    await shown(bo.heldBar);
    await bo.submitRoomCode((await bo.api("POST", "/rooms", { game: "exit" })).room.code);
    await becomes(() => bo.seatedNames(), ["Bo"]);
    await becomes(() => ann.seatedNames(), ["Ann"]);
    await hidden(bo.heldBar);
  },
);
