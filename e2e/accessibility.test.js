import assert from "node:assert/strict";
import { violations } from "./support/axe.js";
import { DESKTOP, PHONE } from "./support/browser.js";
import { clearRound, inAnHour, makeCup } from "./support/cups.js";
import { becomes, says, shown } from "./support/expect.js";
import { ask, befriend, idOf, inboxAlert } from "./support/friends.js";
import { laidOut, legibilityFaults } from "./support/legibility.js";
import { appoint } from "./support/moderation.js";
import { gather, sendClear, sendQuarter, startRace, startSolo, untilRankable } from "./support/race.js";
import { scenario } from "./support/scenario.js";
import { openWall } from "./support/wall.js";

// A mobile browser would hide a page that is too wide by zooming out.
const TOUCH = { ...PHONE, isMobile: false };
const NAMES = ["Ann", "Patient Hedgehog"];

// Each theme takes one size, which covers both themes and both layouts in two passes. AXE_ALL=1 takes every pairing.
const SIDEWAYS = { viewport: { width: 844, height: 390 } };
const VIEWS = process.env.AXE_ALL
  ? ["dark", "light"].flatMap((theme) => [DESKTOP, SIDEWAYS, PHONE].map((device) => [theme, device]))
  : [
      ["dark", DESKTOP],
      ["light", PHONE],
    ];

/** Checks what a player has on screen in each view, and leaves it at a phone's size. */
async function audit(player, what, scope) {
  const { page } = player;
  await becomes(() => page.locator(".loading, .ladder-loading, .late").count(), 0);
  for (const [colorScheme, { viewport }] of VIEWS) {
    const where = `${what}, ${colorScheme}, ${viewport.width} px`;
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await laidOut(page);
    assert.deepEqual(await violations(player, scope), [], where);
    assert.equal((await player.overflow()).x, 0, `${where} scrolls sideways`);
  }
  await sweep(player, what, scope);
}

/** Gathered and asserted at the end, since one change of style tends to cause several. */
const illegible = [];

async function sweep(player, what, scope = "body") {
  const faults = await legibilityFaults(player, scope, [...NAMES, player.room?.code].filter(Boolean));
  illegible.push(...faults.map((fault) => `${what}: ${fault}`));
}

scenario(
  "every page satisfies axe-core, and can be read zoomed, in large text and in forced colours",
  async (world) => {
    const node = await world.node();
    const [ann, bo] = [await world.player(node, NAMES[0], TOUCH), await world.player(node, NAMES[1])];
    const code = await gather([ann, bo], { rated: true, public: true, firstTo: 3 });
    await bo.say("Good luck");
    await audit(ann, "the lobby");
    const deal = await startRace([ann, bo]);
    await audit(ann, "the table");
    await sweep(bo, "the table, with keys");
    await bo.press("Rules and options");
    await shown(bo.dialog("Fourteen Out"));
    await sweep(bo, "the table's help", "dialog");
    await bo.press("Close");
    const watcher = await world.stranger(node, TOUCH);
    await watcher.open(`/watch/${code}`);
    await shown(watcher.role("list", "Race track"));
    await audit(watcher, "watching a rated race");
    await openWall(watcher, ann, `/rooms/${code}`, { showsInvite: true });
    await audit(watcher, "a race on the big screen");
    await sendQuarter(bo, deal);
    await bo.reload();
    await shown(bo.heading("You resigned"));
    await audit(bo, "waiting for the others");
    await untilRankable(ann);
    await sendClear(ann, deal);
    await shown(ann.role("img", /^Chart of/));
    await audit(ann, "a race's results");
    await shown(watcher.page.locator(".wall-between"));
    await audit(watcher, "the big screen between races");

    for (const tool of ["Settings", "Invite"]) {
      await ann.press(tool);
      await audit(ann, `the ${tool} dialog`, "dialog");
      await ann.press("Close");
    }

    const solo = await startSolo(ann);
    await watcher.open(`/watch/${ann.room.code}`);
    await shown(watcher.liveBoard("Ann"));
    await audit(watcher, "watching live boards");
    await sendClear(ann, solo);
    await shown(ann.role("img", /^Chart of/));
    await audit(ann, "a solo game's results");
    for (const game of ["exit", "nestor", "pyramid", "baroness", "elevens"]) {
      const { room } = await ann.api("POST", "/solo", { game });
      await ann.enter(room.code);
      await shown(ann.place(0));
      await sweep(ann, `the table of ${game}`);
    }

    const { id } = (await ann.api("GET", "/me")).player;
    for (const path of [
      "/",
      "/daily",
      "/leaderboards",
      "/leaderboards/fourteen/rating",
      "/leaderboards/fourteen/daily",
      "/leaderboards/baroness/deal",
      `/players/${id}`,
      "/recover",
      "/cups",
      "/cups/new",
      `/races/${deal.raceId}`,
      `/challenge/${deal.raceId}/${id}`,
      "/how-to-play/pyramid",
      "/how-to-play/exit",
    ]) {
      await ann.open(path);
      await shown(ann.page.locator("main > :not(.notice) h1"));
      await audit(ann, path);
    }
    await ann.press("Learn by playing");
    await shown(ann.dialog("Learn Exit"));
    await audit(ann, "the guide", "dialog");
    ann.expectErrors(/404/);
    await ann.open("/r/0");
    await shown(ann.heading("No such room"));
    await audit(ann, "a notice");
    assert.deepEqual(illegible.splice(0), []);
  },
);

scenario(
  "a full track, a dead end, a mistake's review and the daily's result can be read too",
  async (world) => {
    const ann = await world.player(await world.node(), NAMES[1], TOUCH);
    await ann.host({ game: "exit", dealCode: "exit-Q6GK9JK7AASH" });
    await ann.send(...Array(7).fill({ type: "add_bot", level: "easy" }));
    await ann.frames.first("room", ({ room }) => room.members.length === 8);
    await sweep(ann, "a full lobby");
    const { raceId } = await startRace([ann]);
    await ann.play(["6C 5C", "TH AC", "3C 8H", "9S 2C"].map((pair) => pair.split(" ")));
    await says(ann.notice, /Dead end/);
    await sweep(ann, "a dead end");
    await ann.resign();
    await ann.stored(5);
    await ann.send({ type: "skip" });
    await shown(ann.role("img", /^Chart of/));
    await sweep(ann, "the results of eight");

    await ann.open(`/races/${raceId}`);
    await ann.press(ann.page.locator(".mistakes li button").first());
    await sweep(ann, "a mistake");

    await ann.open("/daily");
    await ann.press(ann.button("Start my attempt", ann.role("region", "Fourteen Out")));
    await sendClear(ann, await ann.dealt());
    await shown(ann.role("img", /^The run in/));
    await sweep(ann, "the daily's result");
    assert.deepEqual(illegible.splice(0), []);
  },
);

scenario("so can friends, with their alert, their link and their dialogs", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, NAMES[0], TOUCH);
  const [bo, cy, di, ed] = await Promise.all(
    [NAMES[1], "Cy", "Di", "Ed"].map((name) => world.player(node, name)),
  );
  await befriend(ann, bo);
  await ask(cy, ann);
  await ask(ann, di);
  await ann.api("PUT", `/me/blocks/${await idOf(ed)}`);
  await bo.api("POST", "/invitations", { playerId: await idOf(ann), roomCode: await bo.host() });

  await ann.open(`/players/${await idOf(bo)}`);
  await says(inboxAlert(ann), /1 waiting/);
  await says(ann.role("group", "Friendship"), /Online/);
  await audit(ann, "an alert over a friend's profile");
  await ann.open("/friends");
  await says(ann.role("list", "Inbox"), /1 waiting/);
  for (const list of ["Friends", "Blocked"]) await shown(ann.role("list", list));
  await audit(ann, "the friends page");
  await ann.press(`More about ${NAMES[1]}`);
  await audit(ann, "a friend's dialog", "dialog");

  const newcomer = await world.stranger(node, TOUCH);
  await newcomer.open(`/friends/add/${await idOf(ann)}`);
  await shown(newcomer.button("Add friend"));
  await audit(newcomer, "a personal link");
  assert.deepEqual(illegible.splice(0), []);
});

scenario("and so can cups, from the form to the podium", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, NAMES[0], TOUCH), await world.player(node, NAMES[1])];
  await befriend(ann, bo);
  const weekly = await makeCup(ann, {
    roundCount: 6,
    teams: ["Red", "Blue"],
    repeat: "weekly",
    public: true,
  });
  await clearRound(ann, weekly, 1);
  await shown(ann.heading("Cup table"));
  await audit(ann, "an attempt's results");
  const live = await makeCup(ann, { pace: "live", startsAt: inAnHour(), teams: 2, repeat: "daily" });
  await bo.api("POST", `/cups/${live.id}/entries`, {});
  const { cup: duel } = await bo.api("POST", "/duels", { playerId: await idOf(ann) });

  async function visit(path, sign) {
    await ann.open(path);
    await shown(sign);
    await audit(ann, path);
  }

  await visit("/", ann.link(`Open: ${NAMES[1]} challenges you to a duel`));
  await visit(`/cups/${duel.id}`, ann.button("Play your run"));
  await visit(`/cups/${weekly.id}`, ann.role("table", "Standings"));
  await visit(`/series/${weekly.series.id}/season`, ann.heading("Season table"));
  await visit(`/cups/${live.id}`, ann.role("list", "Entrants"));
  await ann.press("Organise");
  await audit(ann, "the organiser's tools", "dialog");
  await ann.press(ann.link(/^Edit/));
  await ann.press(ann.text("More options"));
  await audit(ann, "a cup's form");
  await visit(`/r/${live.roomCode}`, ann.button("Start now"));
  await ann.press("Big screen");
  await audit(ann, "the big screen's link", "dialog");

  const finished = await makeCup(ann, { roundCount: 1, seats: 2, repeat: "weekly" });
  for (const player of [ann, bo]) await clearRound(player, finished, 1);
  // Two scripted runs can take the same time.
  await visit(`/cups/${finished.id}`, ann.heading(/wins?|dead heat/));
  await visit(`/series/${finished.id}/season`, ann.role("list", "Season").getByText("Ann"));
  await openWall(bo, ann, `/cups/${finished.id}`);
  await shown(bo.heading(/(wins|share) the cup/));
  await audit(bo, "the podium on the big screen");
  assert.deepEqual(illegible.splice(0), []);
});

scenario("so can the report dialog and the moderators' pages", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, NAMES[0], TOUCH), await world.player(node, NAMES[1])];
  await appoint(ann);
  const playerId = await idOf(bo);
  const deal = await startSolo(bo);
  await sendClear(bo, deal);
  await bo.frames.first("result");
  await ann.api("POST", "/reports", { playerId, reason: "cheating", raceId: deal.raceId, text: "Too quick" });
  await ann.api("POST", `/admin/players/${playerId}/boards`, { offBoards: true });

  await ann.open(`/players/${playerId}`);
  await ann.press("Report");
  await shown(ann.button("Send report"));
  await audit(ann, "the report dialog", "dialog");
  for (const path of ["/admin", `/admin/players/${playerId}`, "/admin/players", "/admin/log"]) {
    await ann.open(path);
    await shown(ann.heading("Moderation"));
    await audit(ann, path);
  }
  assert.deepEqual(illegible.splice(0), []);
});
