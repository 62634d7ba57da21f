import assert from "node:assert/strict";
import { join } from "node:path";
import { DESKTOP, PHONE } from "../support/browser.js";
import { becomes, hidden, says, shown } from "../support/expect.js";
import { dealtToAll, pilesAfter } from "../support/race.js";
import { scenario } from "../support/scenario.js";

/** Checks that the table fits a desktop and a phone. SHOTS=folder keeps a picture of each. */
async function checkTable(player) {
  for (const viewport of [{ width: 1440, height: 900 }, PHONE.viewport]) {
    await player.page.setViewportSize(viewport);
    await becomes(() => player.cutOff(), []);
    await becomes(() => player.overflow(), { x: 0, y: 0 });
    if (!process.env.SHOTS) continue;
    await player.page.screenshot({ path: join(process.env.SHOTS, `${player.name}-${viewport.width}.png`) });
  }
}

scenario("WebKit, Firefox and Chromium race on two nodes, through reloads and a crash", async (world) => {
  const [near, far] = await world.twoNodes();
  const arrive = (engine, node) => world.player(node, engine, { ...DESKTOP, engine });
  const webkit = await arrive("WebKit", near);
  const firefox = await arrive("Firefox", near);
  const chromium = await arrive("Chromium", far);
  const players = [webkit, firefox, chromium];
  const everyone = (act) => Promise.all(players.map(act));

  await webkit.open("/");
  await webkit.press("Race friends");
  const { room } = await webkit.frames.first("room");
  // The longest time limit, for a machine that is slow to run three browsers.
  await webkit.send({ type: "settings", timeLimitS: 1800 });
  await Promise.all([firefox.enter(room.code), chromium.enter(room.code)]);
  await everyone((player) => player.press("Ready"));
  const deal = await dealtToAll(players);

  await everyone(async (player, i) => {
    const played = 8 - i;
    await player.play(deal.line.slice(0, played));
    await player.stored(played);
    await player.reload();
    await becomes(() => player.piles(), pilesAfter(deal, played));
    await becomes(() => player.pairsLeftOnTrack(), { WebKit: 18, Firefox: 19, Chromium: 20 });
  });
  await everyone(checkTable);
  await everyone((player, i) => player.play(deal.line.slice(8 - i, 12)));
  await everyone((player) => player.stored(12));

  for (const player of [webkit, firefox]) player.expectOutage();
  await near.stop("SIGKILL");
  await everyone((player) => player.play(deal.line.slice(12, 13)));
  for (const player of [webkit, firefox]) await says(player.connection, /Reconnecting · 1 move waiting/);
  await near.start();
  await everyone((player) => hidden(player.connection));

  // The first clear starts the closing timer, so all come to the last pair before any takes it.
  await everyone((player) => player.play(deal.line.slice(13, -1)));
  for (const player of players) {
    await player.play(deal.line.slice(-1));
    await player.stored(26);
  }
  await everyone(async (player) => {
    await shown(player.heading(player === webkit ? "You win!" : "WebKit wins"));
    assert.deepEqual(
      (await player.standings()).map(({ place, name, mine, moves }) => [place, name, mine, moves]),
      players.map(({ name }, i) => [i + 1, name, name === player.name, 26]),
    );
  });
});
