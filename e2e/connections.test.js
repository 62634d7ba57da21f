import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { SlowLink } from "./support/link.js";
import { dealtToAll, gather, pilesAfter, sendClear, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";

/** How long the outage and the idling last. OUTAGE_S=180 tries them at their real length. */
const OUTAGE_MS = 1000 * Number(process.env.OUTAGE_S ?? 2);

scenario(
  "a link that goes silent with a move in flight is noticed, and the move counts once",
  async (world) => {
    const link = await new SlowLink(await world.node()).start();
    const ann = await world.player(link, "Ann");
    await gather([ann]);
    const deal = await startRace([ann]);
    ann.expectOutage();

    const wake = link.holdAnswers();
    await ann.play(deal.line.slice(0, 1));
    await says(ann.connection, /Reconnecting · 1 move waiting/);
    wake();
    await hidden(ann.connection);
    await becomes(() => ann.piles(), pilesAfter(deal, 1));
    await ann.resign();
    assert.equal((await ann.standings())[0].moves, 2);
  },
);

scenario("a racer who was offline recovers unaided", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, "Ann");
  await gather([ann]);
  const deal = await startRace([ann]);
  ann.expectOutage();

  await node.stop();
  await ann.page.context().setOffline(true);
  await node.start();
  await ann.play(deal.line.slice(0, 3));
  await pause(OUTAGE_MS);
  await says(ann.connection, /Reconnecting · 3 moves waiting/);
  await ann.page.context().setOffline(false);
  await ann.stored(3);
  await hidden(ann.connection);
});

scenario("players see that Redis is away, keep their moves, and go on when it is back", async (world) => {
  const redis = await world.redis();
  const ann = await world.player(await world.node({ redis }), "Ann");
  await gather([ann]);
  const deal = await startRace([ann]);

  await redis.stop();
  await ann.play(deal.line.slice(0, 2));
  await says(ann.connection, /2 moves waiting/);
  assert.deepEqual(await ann.piles(), pilesAfter(deal, 2));
  await redis.start();
  await ann.stored(2);
  await hidden(ann.connection);
});

scenario("clocks that are five minutes out change neither the countdown nor the result", async (world) => {
  const node = await world.node({ flags: ["--countdown", "8s"] });
  const players = [await world.player(node, "Fast"), await world.player(node, "Slow")];
  for (const [i, { page }] of players.entries()) {
    await page.addInitScript(
      (skew) => {
        globalThis.Date = class extends Date {
          constructor(...args) {
            super(...(args.length > 0 ? args : [Date.now()]));
          }
          static now() {
            return performance.timeOrigin + performance.now() + skew;
          }
        };
        // Notes the true time at which each number of the countdown comes up.
        globalThis.ticks = [];
        new MutationObserver(() => {
          const number = Number(document.querySelector(".countdown .deck")?.textContent);
          if (number > 0 && number !== globalThis.ticks.at(-1)?.number) {
            globalThis.ticks.push({ number, at: performance.timeOrigin + performance.now() });
          }
        }).observe(document, { subtree: true, childList: true, characterData: true });
      },
      (i === 0 ? 5 : -5) * 60_000,
    );
  }
  await gather(players);
  for (const player of players) await player.press("Ready");
  const deal = await dealtToAll(players);

  for (const { name, page, room } of players) {
    // A busy machine can only draw a number late, so the least lateness is the page's error.
    const ticks = await page.evaluate(() => globalThis.ticks);
    const error = Math.min(...ticks.map(({ number, at }) => at - (room.race.startsAt - 1000 * number)));
    assert.ok(Math.abs(error) <= 250, `${name}'s countdown is ${error} ms out`);
  }
  for (const player of players.toReversed()) await sendClear(player, deal);
  const { standings } = await players[0].frames.first("result");
  assert.ok(standings.every(({ timeMs }) => timeMs >= 0 && timeMs < 300_000));
  const results = async (player) => (await player.standings()).map(({ name, result }) => [name, result]);
  const [fast, slow] = await Promise.all(players.map(results));
  assert.equal(fast[0][0], "Slow");
  assert.deepEqual(fast, slow);
});

scenario("the documented nginx settings carry a race, also after idling", async (world) => {
  const nginx = await world.nginx(await world.node({ flags: ["--trusted-proxies", "127.0.0.1"] }));
  const ann = await world.player(nginx, "Ann");
  let sockets = 0;
  ann.page.on("websocket", (socket) => socket.url().includes("/rooms/") && sockets++);
  const code = await gather([ann]);
  assert.equal((await ann.api("GET", `/rooms/${code}`)).inviteUrl, nginx.link(`/r/${code}`));
  await pause(OUTAGE_MS);
  await sendClear(ann, await startRace([ann]));
  assert.equal((await ann.standings())[0].moves, 26);
  assert.equal(sockets, 1);
});

scenario("a proxy that drops the upgrade headers is named as the cause", async (world) => {
  const nginx = await world.nginx(await world.node(), (site) => site.replace(/.*Upgrade .*/, ""));
  const ann = await world.player(nginx, "Ann");
  ann.expectErrors(/WebSocket connection to .* failed/);
  const { room } = await ann.api("POST", "/rooms", { game: "exit" });
  await ann.open(`/r/${room.code}`);
  await shown(ann.page.getByRole("main").getByText(/Upgrade and Connection headers/));
});
