import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { DESKTOP, PHONE } from "./support/browser.js";
import { clearRound, cupRows, entrants, inAnHour, makeCup } from "./support/cups.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { befriend, idOf, inboxAlert } from "./support/friends.js";
import { dealtToAll, sendClear } from "./support/race.js";
import { scenario } from "./support/scenario.js";

const TITLE = "Friday <b>club</b>";

const pathOf = ({ page }) => new URL(page.url()).pathname;

async function download(player, link) {
  const [file] = await Promise.all([player.page.waitForEvent("download"), player.press(player.link(link))]);
  return readFile(await file.path(), "utf8");
}

/** Answers a question with the button of this name. */
function answer(player, question, button) {
  return player.press(player.button(button, player.dialog(question)));
}

/** Has players clear a round in the order given. */
async function race(players) {
  const deal = await dealtToAll(players);
  for (const player of players) await sendClear(player, deal);
}

scenario(
  "a scheduled cup runs from its announcement to its CSV, with a latecomer and a no-show",
  async (world) => {
    const node = await world.node();
    const ann = await world.player(node, "Ann", { ...DESKTOP, timezoneId: "Asia/Kolkata", locale: "en-GB" });
    const year = new Date().getFullYear();
    const day = new Date(Date.now() + 30 * 86_400_000).toISOString().slice(0, 10);
    ann.expectErrors(/400/);
    await ann.open("/");
    await ann.press(ann.link("Make a cup"));
    await ann.role("textbox", "Title").fill(TITLE);
    await ann.role("radio", "At a set time").check();
    const start = ann.page.getByLabel("Start, in your time");
    await start.fill(`${year + 3}-01-08T19:30`);
    await ann.press("Make the cup");
    await says(ann.problem, /year/);
    await ann.reload();
    await becomes(() => ann.role("textbox", "Title").inputValue(), TITLE);
    await start.fill(`${day}T19:30`);
    await ann.press("Make the cup");
    await shown(ann.heading(TITLE));
    const path = pathOf(ann);
    assert.match(
      await download(ann, "Add to calendar"),
      new RegExp(`DTSTART.*${day.replaceAll("-", "")}T140000Z`),
    );
    await ann.press("Enter");

    const bo = await world.stranger(node, { ...DESKTOP, timezoneId: "UTC", locale: "en-GB" });
    await bo.open(path);
    await shown(bo.text(/, 14:00, your time$/));
    await bo.rename("Bo");
    await bo.press("Enter");
    await becomes(() => entrants(ann), ["Ann", "Bo"]);
    const noShow = await world.player(node, "=1+1", PHONE);
    await noShow.open(path);
    await noShow.press("Enter");
    await becomes(() => entrants(ann), ["Ann", "Bo", "=1+1"]);

    for (const player of [ann, bo]) await player.press(player.link("Go to the room"));
    await ann.frames.first("room", ({ room }) => room.members.filter(({ online }) => online).length === 2);
    await noShow.open("/");
    // The form sets a start to the minute, and a test cannot wait so long.
    await ann.api("PATCH", path, { startsAt: Date.now() + 1000, breakS: 1 });
    await ann.frames.first("board");
    await noShow.open(path);
    await shown(noShow.heading("Round 1 of 3"));

    const late = await world.player(node, "Cy");
    await late.open(path);
    await late.press("Join now");
    await late.frames.first("room", ({ room }) =>
      room.members.some(({ name, waiting }) => name === "Cy" && waiting),
    );
    await race([ann, bo]);
    await becomes(() => cupRows(noShow).then((rows) => rows.slice(0, 2)), ["1 Ann 2 2", "2 Bo 1 1"]);
    await race([late, ann, bo]);
    await race([ann, late, bo]);

    await shown(noShow.heading("Ann wins"));
    await becomes(() => cupRows(noShow), ["1 Ann 2 2 3 7", "2 Cy – 3 2 5", "3 Bo 1 1 1 3", "– =1+1 – – – 0"]);
    const lines = (await download(noShow, "Download CSV")).trim().split(/\r?\n/);
    assert.deepEqual(
      lines.slice(1).map((line) => line.split(",").slice(0, 3).join(" ")),
      ["1 Ann 7", "2 Cy 5", "3 Bo 3", "4 '=1+1 0"],
    );
    await noShow.press(noShow.link(/^Round 2: 1st/));
    await shown(noShow.role("region", "Replay"));
  },
);

scenario("a duel is fought by two friends who are never online together", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann", PHONE), await world.player(node, "Bo")];
  await befriend(ann, bo);

  await ann.open("/");
  await ann.press("Duel Bo");
  await ann.press("Play your run");
  await says(ann.dialog("Start your run?"), /You get one attempt/);
  await answer(ann, "Start your run?", "Not now");
  const path = pathOf(ann);
  assert.deepEqual((await ann.api("GET", path)).you.attempts, [null]);
  await ann.press("Play your run");
  await answer(ann, "Start your run?", "Start");
  const first = await ann.dealt();
  await sendClear(ann, first);
  await ann.open(path);
  await shown(ann.text("Your run is in. The result will come to your inbox."));
  await ann.page.goto("about:blank");

  await bo.open("/");
  await says(bo.role("list", "Your cups"), /1 to play/);
  await bo.press(bo.link("Open: Ann challenges you to a duel"));
  await says(bo.role("list", "Duellists"), /Ann\s+\d:\d\d\.\d\d\s+Bo\s+Yet to run/);
  await hidden(inboxAlert(bo));
  assert.equal(await bo.link("Replay of Ann").count(), 0);
  await bo.open(`/challenge/${first.raceId}/${await idOf(ann)}`);
  await shown(bo.text(/^This deal is in a cup or a duel/));
  assert.equal(await bo.link("Play the daily deal").count(), 0);
  await bo.open(path);
  await bo.press("Play your run");
  await answer(bo, "Start your run?", "Start");
  assert.deepEqual((await bo.dealt()).piles, first.piles);
  await bo.resign();
  await shown(bo.text("Ann wins the duel"));
  await becomes(async () => (await bo.api("GET", "/me/inbox")).items, []);
  await bo.press(bo.link("Duel page"));
  await shown(bo.heading("Ann wins"));
  await shown(bo.link("Replay of Ann"));
  await bo.page.goto("about:blank");

  await ann.open("/friends");
  await ann.press(ann.link("Open: You won your duel with Bo"));
  await shown(ann.heading("You win!"));
  await ann.go("Profile");
  await says(ann.role("list", "Cups"), /Ann v Bo.*Won/s);
});

scenario(
  "an organiser invites, voids and disqualifies, each time counted again on an open page",
  async (world) => {
    const node = await world.node();
    const [ann, bo] = [await world.player(node, "Ann"), await world.player(node, "Bo")];
    await befriend(ann, bo);
    const cup = await makeCup(ann, { teams: ["Red", "Blue"] });
    await clearRound(ann, cup, 1);
    await ann.open(`/cups/${cup.id}`);
    await ann.press("Invite a friend");
    await ann.press("Invite Bo");
    await ann.press("Close");

    await bo.open("/");
    await bo.press(bo.link("Open: Ann invites you to Club night"));
    await bo.press("Enter, and play later");
    await answer(bo, "Choose your team", /^Blue/);
    await says(bo.role("row", /Bo/), /Blue/);
    const annsRow = () => cupRows(bo).then((rows) => rows.find((row) => row.includes("Ann")));
    await becomes(annsRow, "1 Ann 1 1");

    await ann.press("Organise");
    await ann.press(ann.button(/^Void a round/));
    await ann.press("Void round 1");
    await answer(ann, "Void round 1?", "Void");
    await becomes(annsRow, "1 Ann 0 0");
    await ann.press("Restore round 1");
    await becomes(annsRow, "1 Ann 1 1");
    await answer(ann, "Void a round", "Close");
    await ann.press(ann.button(/^Disqualify a player/));
    await ann.press("Disqualify Bo");
    await answer(ann, "Disqualify Bo?", "Disqualify");
    await shown(bo.text("The organiser has disqualified you."));
    await ann.press("Reinstate Bo");
    await bo.press("Withdraw");
    await answer(bo, "Withdraw from this cup?", "Withdraw");
    await becomes(() => cupRows(bo), ["1 Ann 1 1"]);
  },
);

scenario("an organiser on a phone cancels one cup, and runs another without racing", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann", PHONE), await world.player(node, "Bo")];
  const dropped = await makeCup(ann, { pace: "live" });
  await ann.open(`/cups/${dropped.id}`);
  await ann.press("Organise");
  await ann.press(ann.button(/^Cancel the cup/));
  await answer(ann, "Cancel the cup?", "Cancel the cup");
  await hidden(ann.dialog("Organise"));
  await shown(ann.text("The organiser called it off."));

  const cup = await makeCup(ann, { pace: "live", hostStarts: true, startsAt: Date.now() + 2000 });
  await bo.open(`/cups/${cup.id}`);
  await shown(bo.text("Waiting for the organiser"));
  await bo.enter(cup.roomCode);
  await ann.open(`/watch/${cup.roomCode}`);
  await ann.press("Start round 1");
  await bo.dealt();
  await shown(ann.button("Host tools"));
  assert.ok((await ann.link("Race next").boundingBox()).x >= 0, "the bar runs off the screen");

  await ann.api("PUT", `/cups/${cup.id}/disqualified/${await idOf(bo)}`);
  await becomes(async () => (await bo.announcements()).some((text) => /disqualified you/.test(text)), true);
  await ann.api("PUT", `/cups/${cup.id}/rounds/2/void`);
  await ann.press(ann.link("Cup page"));
  await shown(ann.text("Entries are closed."));
});

scenario("nobody who has entered a live cup is left out of it unannounced", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann", PHONE), await world.player(node, "Bo", PHONE)];
  const cup = await makeCup(ann, { pace: "live", roundCount: 1 });
  await bo.api("POST", `/cups/${cup.id}/entries`, {});
  await ann.open(`/cups/${cup.id}`);
  await ann.press("Enter");
  await ann.frames.first("cup");
  await ann.press("Start round 1");
  await says(ann.dialog("Start round 1 now?"), /not in the room: Bo\./);
  await answer(ann, "Start round 1 now?", "Wait");

  await bo.enter(cup.roomCode);
  await bo.press(bo.link("Impatience"));
  await bo.press("Play now");
  await answer(bo, "Leave the cup’s room?", "Stay");
  await shown(bo.text("You are in. Round 1 starts when the organiser says."));
  await ann.press("Start round 1");
  await race([ann, bo]);
  await shown(bo.role("region", "The cup’s result"));
  await bo.press(bo.link("Impatience"));
  await shown(bo.button("Play now"));
  await hidden(bo.heldBar);
});

scenario("an entrant who waits on a cup's page is taken to its room, and told their team", async (world) => {
  const ann = await world.player(await world.node(), "Ann", PHONE);
  const cup = await makeCup(ann, { pace: "live", startsAt: inAnHour(), teams: ["Red", "Blue"] });
  await ann.enter(cup.roomCode);
  await shown(ann.text("Your team: Red. Change it on the cup’s page."));
  await ann.open(`/cups/${cup.id}`);
  await shown(ann.link("Go to the room"));
  await ann.api("PATCH", `/cups/${cup.id}`, { startsAt: Date.now() + 3000 });
  await ann.dealt();
});

scenario("home lists a cup once, and a cup says why it was cancelled", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann"), await world.player(node, "Bo", PHONE)];
  const entered = await makeCup(ann, { title: "Entered", public: true });
  const passedBy = await makeCup(ann, { title: "Passed by", public: true });
  await clearRound(bo, entered, 1);
  await bo.open("/");
  await says(bo.role("list", "Your cups"), /Entered/);
  await says(bo.role("list", "Public cups"), /Passed by/);
  assert.equal(await bo.role("list", "Public cups").getByRole("listitem").count(), 1);

  bo.expectErrors(/ERR_FAILED/);
  await bo.page.route(/\/v1\/cups\?/, (route) => route.abort());
  await bo.reload();
  await says(bo.role("list", "Your cups"), /Entered/);

  await ann.api("DELETE", "/me");
  await bo.open(`/cups/${passedBy.id}`);
  await shown(bo.text("The organiser deleted their profile."));
});

scenario("a league's season follows its cups, and editing one leaves no trace for Back", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann"), await world.stranger(node)];
  const cup = await makeCup(ann, { roundCount: 1, seats: 1, repeat: "weekly" });
  const season = `/series/${cup.id}/season`;
  await bo.open(season);
  await shown(bo.text("The table begins when the first cup ends."));
  await clearRound(ann, cup, 1);
  await says(bo.role("list", "Season"), /Ann.*1 point/s);
  await says(bo.role("list", "Cups"), /No\. 2.*No\. 1.*won by Ann/s);
  await ann.api("PUT", `/cups/${cup.id}/rounds/1/void`);
  await becomes(async () => /1 point/.test(await bo.page.getByRole("main").innerText()), false);

  await ann.open(season);
  await ann.press("Dismiss: Club night has finished");
  await ann.press(ann.link("Go to the next cup"));
  await ann.press("Share");
  await says(ann.dialog("Share this cup"), /works only on this computer/);
  await ann.press("Close");
  await ann.press("Organise");
  await ann.press(ann.link(/^Edit/));
  await ann.role("textbox", "Title").fill("Second night");
  await ann.press("Save");
  await shown(ann.heading("Second night"));
  await ann.page.goBack();
  await shown(ann.heading("Season table"));
});
