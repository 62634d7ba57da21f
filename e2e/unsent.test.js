// Moves and chat that the server has yet to get are delivered, or their player is told.
import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, says, shown } from "./support/expect.js";
import { gather, pilesAfter, startRace, startSolo } from "./support/race.js";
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
    globalThis.e2e.roomSocket.close();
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
