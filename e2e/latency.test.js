import assert from "node:assert/strict";
import { shown } from "./support/expect.js";
import { typeLine } from "./support/keyboard.js";
import { SlowLink } from "./support/link.js";
import { gather, pilesAfter, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";

/** Notes the cards on the table as each ack arrives, before the client itself has heard it. */
function watchAcks() {
  globalThis.tableAtAck = [];
  globalThis.WebSocket = new Proxy(WebSocket, {
    construct(target, args, newTarget) {
      const socket = Reflect.construct(target, args, newTarget);
      socket.addEventListener("message", ({ data }) => {
        const { type, seq } = JSON.parse(data);
        const cards = [...document.querySelectorAll("[data-card]")].map((card) => card.dataset.card);
        if (type === "ack") globalThis.tableAtAck.push({ seq, cards });
      });
      return socket;
    },
  });
}

scenario("with 300 ms of delay each way, no pair waits for the server", async (world) => {
  const node = await world.node();
  const link = await new SlowLink(node).start();
  const ann = await world.player(link, "Ann");
  const bo = await world.player(node, "Bo");
  await ann.page.addInitScript(watchAcks);
  await gather([ann, bo]);
  link.delayMs = 300;
  const deal = await startRace([ann, bo]);

  const release = link.holdAnswers();
  await typeLine(ann, deal.piles, deal.line.slice(0, 3));
  assert.deepEqual(await ann.piles(), pilesAfter(deal, 3));
  assert.deepEqual(ann.frames.all("ack"), []);
  release();

  await ann.play(deal.line.slice(3));
  await ann.stored(26);
  await shown(ann.heading(/^You won in/));
  const acks = await ann.page.evaluate(() => globalThis.tableAtAck);
  assert.deepEqual(
    acks.map(({ seq, cards }) => [seq, cards.filter((card) => deal.line[seq - 1].includes(card))]),
    deal.line.map((_, index) => [index + 1, []]),
  );
  assert.deepEqual(ann.frames.all("error"), []);
});
