// The tests in the folder above use Chromium. This takes Firefox and WebKit through everything that a player does.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { DESKTOP } from "../support/browser.js";
import { makeCup } from "../support/cups.js";
import { becomes, hidden, says, shown } from "../support/expect.js";
import { ask, idOf, inboxAlert } from "../support/friends.js";
import { appoint } from "../support/moderation.js";
import { gather, pilesAfter, sendClear, startRace } from "../support/race.js";
import { scenario } from "../support/scenario.js";
import { openWall } from "../support/wall.js";

/** OUTAGE_S=84 is long enough for Firefox to hold back a socket that kept trying. */
const OUTAGE_MS = 1000 * Number(process.env.OUTAGE_S ?? 0);

/** Plays a pair, reloads, and plays another on the same cards. */
async function playThroughReload(me, deal) {
  await me.play(deal.line.slice(0, 1));
  await me.stored(1);
  await me.reload();
  await becomes(() => me.piles(), pilesAfter(deal, 1));
  await me.play(deal.line.slice(1, 2));
  await me.stored(2);
}

/** Plays a third pair while the server is dead. Returns how long after its return the page was back. */
async function playThroughOutage(me, deal, lastingMs = 0) {
  me.expectOutage();
  await me.node.stop("SIGKILL");
  await me.play(deal.line.slice(2, 3));
  await says(me.connection, /Reconnecting · 1 move waiting/);
  await pause(lastingMs);
  await me.node.start();
  const returned = performance.now();
  await me.stored(3);
  const backAfterMs = performance.now() - returned;
  await hidden(me.connection);
  return backAfterMs;
}

async function playSolo(me, t) {
  await me.open("/");
  await me.press("Solo");
  const deal = await me.dealt();
  await playThroughReload(me, deal);
  t.diagnostic(`Back ${Math.round(await playThroughOutage(me, deal, OUTAGE_MS))} ms after the server`);
  await sendClear(me, deal, 3);
  await shown(me.heading("Cleared!"));
  return deal;
}

async function review(me) {
  await me.press(me.link("Review"));
  const replay = me.role("region", "Replay");
  await me.press("Next move");
  await says(replay, /1 of 26 moves/);
  await becomes(() => me.page.evaluate(() => new URLSearchParams(location.search).get("move")), "1");
  await me.reload();
  await says(replay, /1 of 26 moves/);
}

async function raceGhost(me, { piles }) {
  await me.press(me.link("Challenge a friend"));
  await me.press("Race your ghost");
  const deal = await me.dealt();
  assert.deepEqual(deal.piles, piles);
  await playThroughReload(me, deal);
  await becomes(async () => (await me.lanes()).map(({ mark }) => mark).sort(), ["ghost", "you"]);
  await me.resign();
  await shown(me.heading("The ghost wins"));
}

async function playDaily(me) {
  await me.go("Daily");
  await me.press(me.button("Start my attempt", me.role("region", "Fourteen Out")));
  const deal = await me.dealt();
  await playThroughReload(me, deal);
  await playThroughOutage(me, deal);
  await sendClear(me, deal, 3);
  await shown(me.role("img", /^The run in 13 stretches/));
}

async function watch(me, racer) {
  const code = await gather([racer]);
  const deal = await startRace([racer]);
  const showsAfter = (pairs) =>
    becomes(
      () => me.liveSuits(racer.name),
      pilesAfter(deal, pairs).map((pile) => pile.map(([, suit]) => suit)),
    );
  await me.open(`/watch/${code}`);
  await showsAfter(0);
  await racer.play(deal.line.slice(0, 2));
  await showsAfter(2);
  await racer.stored(2);
  await me.reload();
  await showsAfter(2);
  await playThroughOutage(racer, deal);
  await showsAfter(3);
  await openWall(me, racer, `/rooms/${code}`);
  await showsAfter(3);
  await sendClear(racer, deal, 3);
  await shown(me.heading(`${racer.name} wins`));
}

/** Accepts a request as it arrives, and follows an invitation from the friends page. */
async function joinFriend(me, friend) {
  await me.open("/daily");
  await ask(friend, me);
  await me.press(`Accept ${friend.name}`);
  await hidden(inboxAlert(me));
  await me.open("/friends");
  await says(me.role("list", "Friends"), /Online/);
  const { room } = await friend.api("POST", "/rooms", { game: "exit" });
  await friend.api("POST", "/invitations", { playerId: await idOf(me), roomCode: room.code });
  await me.press(`Join ${friend.name}`);
  await me.frames.first("room", (frame) => frame.room.code === room.code);
}

/** Makes a cup and enters it. Returns the path of a weekly one's season. */
async function makeAndEnterCup(me) {
  await me.open("/cups/new");
  await me.press("Make the cup");
  await me.press("Enter");
  await shown(me.button("Start round 1"));
  const { series } = await makeCup(me, { repeat: "weekly" });
  return `/series/${series.id}/season`;
}

/** The pages that the steps above do not reach. */
async function openOtherPages(me) {
  const { id } = (await me.api("GET", "/me")).player;
  await appoint(me);
  const season = await makeAndEnterCup(me);
  for (const path of [
    "/cups",
    season,
    "/leaderboards",
    `/players/${id}`,
    `/friends/add/${id}`,
    "/recover",
    "/admin",
    `/admin/players/${id}`,
    "/how-to-play",
  ]) {
    await me.open(path);
    await shown(me.page.locator("main > :not(.notice) h1"));
    await becomes(() => me.page.locator(".loading, .ladder-loading").count(), 0);
  }
  await me.press("Learn by playing");
  await shown(me.dialog("Learn Fourteen Out"));
}

for (const engine of ["Firefox", "WebKit"]) {
  scenario(`${engine} plays alone, reviews, watches and opens every page`, async (world, t) => {
    const node = await world.node();
    const me = await world.stranger(node, { ...DESKTOP, engine });
    const solo = await playSolo(me, t);
    await review(me);
    await raceGhost(me, solo);
    await playDaily(me);
    const bo = await world.player(node, "Bo");
    await watch(me, bo);
    await joinFriend(me, bo);
    await openOtherPages(me);
  });
}
