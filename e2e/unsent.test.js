// Moves and chat that the server has yet to get are delivered, or their player is told.
import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { SlowLink } from "./support/link.js";
import { dealtToAll, gather, pilesAfter, startRace, startSolo } from "./support/race.js";
import { scenario } from "./support/scenario.js";

/** Drops a player's room socket and keeps it from coming back, until the returned function is called. */
async function cutOff({ page }) {
  await page.evaluate(() => {
    globalThis.e2e.WebSocket = WebSocket;
    globalThis.WebSocket = class {
      constructor() {
        setTimeout(() => this.onclose?.({ code: 1006 }));
      }
      close() {}
    };
    globalThis.e2e.roomSocket.onclose({ code: 1006 });
  });
  return () =>
    page.evaluate(() => {
      globalThis.WebSocket = globalThis.e2e.WebSocket;
      dispatchEvent(new Event("online"));
    });
}

scenario("moves made offline in a solo game outlive the tab and another game", async (world) => {
  const first = await world.player(await world.node(), "Ann", PHONE);
  const deal = await startSolo(first);
  const { code } = first.room;
  await cutOff(first);
  await first.play(deal.line.slice(0, 3));
  await says(first.connection, /3 moves waiting/);
  await first.press(first.link("Later"));
  await shown(first.page.getByText(/3 moves may not have been sent/).first());

  const second = await world.secondTab(first);
  await first.page.close();
  await second.play((await startSolo(second, { game: "exit" })).line.slice(0, 1));
  await second.enter(code);
  await second.stored(3);
  await becomes(() => second.piles(), pilesAfter(deal, 3));
});

scenario("the results say how many moves came too late", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann"), await world.player(node, "Bo", PHONE)];
  await gather([ann, bo], { timeLimitS: 30 });
  const deal = await startRace([ann, bo]);
  await bo.send({ type: "move", raceId: deal.raceId, seq: 1, action: "remove", cards: deal.line[0] });
  await bo.stored(1);
  await bo.reload();
  await becomes(() => bo.piles(), pilesAfter(deal, 1));
  const reconnect = await cutOff(bo);
  await bo.play(deal.line.slice(1));
  await shown(bo.heading("Cleared"));
  await ann.frames.first("result");
  await reconnect();
  const note = /25 moves of yours did not reach the server before the race ended/;
  await says(bo.results, note);
  await bo.reload();
  await says(bo.results, note);
  assert.doesNotMatch(await ann.results.innerText(), /did not reach/);
});

scenario(
  "one chat draft follows its player from the table to the results, and through a reload",
  async (world) => {
    const node = await world.node();
    const [ann, bo] = [await world.player(node, "Ann"), await world.player(node, "Bo")];
    const box = ann.role("textbox", "Message");
    await gather([ann, bo], { firstTo: 1 });
    await box.fill("good luck");
    await ann.play((await startRace([ann, bo])).line);
    await becomes(() => box.inputValue(), "good luck");
    await ann.press("Send");
    await box.fill("well pl");
    await bo.resign();
    await shown(ann.results);
    await ann.page.keyboard.type("ayed");
    assert.equal(await box.inputValue(), "well played");
    await ann.reload();
    await becomes(() => box.inputValue(), "well played");
    assert.deepEqual(await ann.chatLines(), ["Ann good luck"]);

    await shown(ann.text("You take the series"));
    await ann.press("Settings");
    await ann.role("combobox", "First to").selectOption("3 wins");
    await says(ann.dialog("Room settings"), /starts a new series, and clears the score/);
    await ann.press("Save");
    await hidden(ann.text("You take the series"));
  },
);

scenario("a chat line is delivered once, or kept with the reason", async (world) => {
  const link = await new SlowLink(await world.node()).start();
  const me = await world.player(link, "Ann", PHONE);
  const box = me.role("textbox", "Message");
  const waiting = me.role("list", "Not sent yet");
  await me.host();

  const reconnect = await cutOff(me);
  await me.say("lost?");
  await says(waiting, /lost\?\s+Waiting for a connection/);
  await reconnect();
  await becomes(() => me.chatLines(), ["Ann lost?"]);

  // The server gets this one, and its answer never comes.
  const release = link.holdAnswers();
  await me.say("twice?");
  await says(waiting, /Sending/);
  const again = await cutOff(me);
  await says(waiting, /Waiting for a connection/);
  release();
  await again();
  await hidden(waiting);

  await me.say("x".repeat(301));
  await says(me.problem, /300 characters, and this has 301/);
  await me.say("back\u202ewards");
  await me.press(me.button("Edit this line", waiting));
  assert.equal(await box.inputValue(), "back\u202ewards");
  await me.say("done");
  await becomes(() => me.chatLines(), ["Ann lost?", "Ann twice?", "Ann done"]);
});

scenario("a line that has been seen is not unread after a reload", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann"), await world.player(node, "Bo", PHONE)];
  const unread = () => bo.page.locator(".unread").textContent();
  await gather([ann, bo]);
  await ann.say("one");
  await becomes(unread, "1");
  await bo.press(bo.button(/^Chat/));
  await becomes(unread, "");
  await bo.page.evaluate(() => scrollTo(0, 0));
  await bo.reload();
  await ann.say("two");
  await becomes(() => bo.chatLines(), ["Ann one", "Ann two"]);
  assert.equal(await unread(), "1");
});

scenario("a typed name survives a link, a stray press and a race", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann"), await world.stranger(node)];
  const name = bo.role("textbox", "Your name");
  await bo.open("/");
  await bo.press(bo.nameButton);
  await name.fill("Bo");
  await bo.go("Daily");
  await shown(bo.heading("Daily deal"));
  assert.equal((await bo.api("GET", "/me")).player.name, "Bo");

  await gather([ann, bo]);
  await bo.press(bo.nameButton);
  await name.fill("Bor");
  await bo.page.mouse.click(5, 5);
  assert.ok(await name.isVisible());
  await ann.press("Start race");
  await dealtToAll([ann, bo]);
  await Promise.all([ann.resign(), bo.resign()]);
  await becomes(() => name.inputValue(), "Bor");
  await bo.press("Save");
  await becomes(() => ann.seatedNames(), ["Ann", "Bor"]);
});
