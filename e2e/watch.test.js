import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, says, shown } from "./support/expect.js";
import { dealtToAll, gather, pilesAfter, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";
import { eventually } from "./support/wait.js";

scenario("a stranger watches every board live from the home page, and enlarges one", async (world) => {
  const [near, far] = await world.twoNodes();
  const ann = await world.player(near, "Ann");
  const bo = await world.player(far, "Bo", PHONE);
  const watcher = await world.stranger(far);
  await watcher.open("/");
  await gather([ann, bo], { public: true, rated: false, seats: 2 });
  // The host goes first, since a guest who is ready alone in a public room is soon sent off with bots.
  await ann.press("Ready");
  await shown(bo.text("Ann is ready. Are you?"));
  await bo.press("Ready");
  const deal = await dealtToAll([ann, bo]);
  const showsAfter = (name, pairs) =>
    becomes(
      () => watcher.liveSuits(name),
      pilesAfter(deal, pairs).map((pile) => pile.map(([, suit]) => suit)),
    );

  await watcher.press(watcher.role("link", "Watch now"));
  await showsAfter("Ann", 0);
  await showsAfter("Bo", 0);
  assert.equal(await watcher.liveBoards.count(), 2);

  await Promise.all([ann.play(deal.line.slice(0, 3)), bo.play(deal.line.slice(0, 1))]);
  await showsAfter("Ann", 3);
  await showsAfter("Bo", 1);
  await becomes(() => watcher.pairsLeftOnTrack(), { Ann: 23, Bo: 25 });

  const width = async (name) => (await watcher.liveBoard(name).boundingBox()).width;
  const before = await width("Bo");
  await watcher.press(watcher.liveBoard("Bo"));
  await eventually(async () => assert.ok((await width("Bo")) > Math.max(before, await width("Ann"))));
  assert.equal(await watcher.liveBoard("Bo").getAttribute("aria-pressed"), "true");
  await bo.play(deal.line.slice(1, 2));
  await showsAfter("Bo", 2);

  assert.equal((await watcher.api("GET", "/me")).player, null);
  assert.deepEqual(ann.frames.all("boards"), [], "someone still racing was sent a rival's cards");
});

scenario("a late arrival watches, and is seated next round", async (world) => {
  const [near, far] = await world.twoNodes();
  const ann = await world.player(near, "Ann");
  const late = await world.player(far, "Late", PHONE);
  const code = await gather([ann]);
  await startRace([ann]);

  await late.enter(code);
  await shown(late.text("You have a seat in the next race"));
  await shown(late.liveBoard("Ann"));
  assert.equal(await late.table.count(), 0);

  await ann.resign();
  await becomes(() => late.seatedNames(), ["Ann", "Late"]);
  await late.press("Ready");
  await ann.press("Rematch");
  const { line } = await dealtToAll([ann, late]);
  await late.play(line.slice(0, 1));
  await becomes(() => ann.pairsLeftOnTrack(), { Ann: 26, Late: 25 });
});

scenario("racers who have finished chat and react while they wait, and one leaves", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, "Ann");
  const bo = await world.player(node, "Bo", PHONE);
  const cy = await world.player(node, "Cy Bartholomew Wellings");
  await gather([ann, bo, cy]);
  await cy.say("good luck");
  const unread = bo.page.locator(".unread");
  await says(unread, /1/);
  await bo.press(bo.button(/^Chat/));
  await becomes(() => unread.textContent(), "");
  await startRace([ann, bo, cy]);
  await says(cy.table, /Tied\s+3 racers[\s\S]*limit 5:00/);
  const cutShort = (names) => names.filter((name) => name.scrollWidth > name.clientWidth).length;
  assert.equal(await bo.table.locator(".lane bdi span").evaluateAll(cutShort), 0);
  await ann.resign();
  await bo.resign();
  assert.equal(await unread.textContent(), "", "a line read in the lobby is counted again");

  // Each of these characters is also one of the table's keys.
  await ann.role("textbox", "Message").pressSequentially("hmm 12?");
  await ann.press("Send");
  await bo.press("Bravo");
  await eventually(async () => assert.ok((await ann.announcements()).includes("Bo Bravo!")));
  await becomes(() => bo.cutOff(), []);
  await bo.press(bo.button(/^Chat/));
  await bo.say("go Cy");
  const lines = [`${cy.name} good luck`, "Ann hmm 12?", "Bo go Cy"];
  for (const one of [ann, bo]) await becomes(() => one.chatLines(), lines);
  assert.equal(await cy.role("log", "Chat messages").count(), 0);

  await bo.press("Close");
  await bo.press("Leave room");
  await shown(bo.button(/^Play now/));
  await becomes(() => ann.room.members.map(({ name }) => name), ["Ann", cy.name]);
});

scenario("a deal that cannot be cleared is raced, watched, reviewed and sent on", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, "Ann");
  const watcher = await world.stranger(node);
  const code = await gather([ann], { game: "exit", dealCode: "exit-7K3M9QX2AB10" });
  await watcher.open(`/watch/${code}`);
  await ann.press("Start race");
  const { raceId } = await ann.frames.first("board");
  assert.equal(ann.room.race.difficulty, null);
  await shown(watcher.liveBoard("Ann"));
  for (const one of [ann, watcher]) await shown(one.heading("Exit Casual"));

  await watcher.page.close();
  // Leaving resigns the run, which ends the race.
  await ann.send({ type: "leave" });
  await shown(ann.button(/^Play now/));
  await ann.open(`/races/${raceId}`);
  await shown(ann.heading("Exit review"));
  await says(ann.page.getByRole("main"), /This deal cannot be cleared/);
  await ann.press(ann.role("link", "Challenge a friend"));
  await ann.press("Race your ghost");
  await shown(ann.role("group", "Your piles"));
});

scenario(
  "a racer who looks on from another tab is told why there are no cards, until their run ends",
  async (world) => {
    const node = await world.node();
    const ann = await world.player(node, "Ann");
    const bo = await world.player(node, "Bo");
    const code = await gather([ann, bo]);
    await startRace([ann, bo]);

    const onlooker = await world.secondTab(ann);
    await onlooker.open(`/watch/${code}`);
    await shown(onlooker.text("You are still in this race, so its cards stay hidden."));
    await ann.resign();
    await shown(onlooker.liveBoard("Bo").locator(".playing-card").first());
  },
);
