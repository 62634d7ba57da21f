import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { typeLine } from "./support/keyboard.js";
import { gather, pilesAfter, startRace, startSolo } from "./support/race.js";
import { scenario } from "./support/scenario.js";

const DEAL_CODE = "exit-Q6GK9JK7AASH";

// The deal can be cleared after two of these pairs, and not after the third.
const ASTRAY = [
  ["3C", "8H"],
  ["2C", "9S"],
  ["5H", "6C"],
  ["AC", "TD"],
];

/** The cards that clear it from just before that mistake, in order. */
const WAY_OUT = [
  "AC TS 5C 6C 3H 8C 2S 9D 4D 7S 2H 9H AD TD 4H 7H 5H 6D AH TH QH KS 4S 7D",
  "QS KH 4C 7C 5D 6S 3D 8S JC JD QD KC 3S 8D JH JS QC KD AS TC 2D 9C 5S 6H",
].flatMap((cards) => cards.split(" "));

/** Bo clears the deal. Ann goes astray, takes two pairs back and resigns. */
async function raceWithMistake(world) {
  const node = await world.node();
  const ann = await world.player(node, "Ann");
  const bo = await world.player(node, "Bo");
  await gather([ann, bo], { game: "exit", dealCode: DEAL_CODE });
  const deal = await startRace([ann, bo]);
  await typeLine(ann, deal.piles, ASTRAY);
  for (const key of "zz") await ann.page.keyboard.press(key);
  await ann.resign();
  await ann.stored(7);
  return { node, ann, bo, deal, finish: () => typeLine(bo, deal.piles, deal.line) };
}

function theatreOf(player) {
  const replay = player.role("region", "Replay");
  const board = replay.getByRole("img", { name: /^(Exposed cards|No cards left)/ });
  return {
    replay,
    board,
    caption: replay.getByRole("status"),
    scrubber: player.role("slider", "Moment in the race"),
    cardsShown: () => board.locator(".playing-card:not(.leaving)").count(),
    query: () => Object.fromEntries(new URL(player.page.url()).searchParams),
  };
}

scenario(
  "a review shows the pair that lost the deal, and play goes on from just before it",
  async (world) => {
    const { ann, deal, finish } = await raceWithMistake(world);
    await finish();
    await ann.frames.first("result");
    await ann.open(`/races/${deal.raceId}`);
    const { replay, board, caption, scrubber, cardsShown, query } = theatreOf(ann);
    const { keyboard } = ann.page;

    await shown(ann.role("heading", "Ann", replay));
    await says(
      ann.role("table", "Standings"),
      /Bo\s+\d+:\d\d\.\d\d\s+Unranked\s+26\s+100%[\s\S]*Ann\s+22 pairs left[\s\S]*7\s+67%/,
    );
    await shown(ann.heading("Where Bo gained time"));

    const { width } = await scrubber.boundingBox();
    await scrubber.click({ position: { x: width - 1, y: 10 } });
    await says(caption, /Resigned with 24 pairs left/);
    await says(ann.role("region", "Other racers"), /Bo[\s\S]*cleared/);
    await keyboard.press("Home");
    await becomes(cardsShown, 52);
    for (let step = 0; step < 4; step++) await keyboard.press("ArrowRight");
    await says(caption, /Lost since move 3/);
    await becomes(cardsShown, 44);

    // A drag from a mistake's mark scrubs, and a click on it goes to the mistake.
    const mark = ann.page.getByTitle(/^Mistake at move 3/);
    await mark.hover();
    await ann.page.mouse.down();
    await ann.page.mouse.move(ann.page.viewportSize().width - 1, 300, { steps: 3 });
    await ann.page.mouse.up();
    await says(caption, /Resigned with 24 pairs left/);
    await mark.click();
    await says(caption, /Move 3 loses the deal/);
    await keyboard.press("ArrowRight");

    await ann.press(ann.role("list", "Mistakes").getByRole("button"));
    await says(caption, /Move 3 loses the deal\s+It cost \d/);
    await shown(ann.role("img", /^(5 of hearts and 6 of clubs|6 of clubs and 5 of hearts)$/, caption));
    assert.deepEqual(
      [await board.locator(".played").count(), await board.locator(".better").count()],
      [2, 2],
    );

    await becomes(() => query().move, "2");
    await ann.reload();
    await says(caption, /Move 3 loses the deal/);

    // A finger scrubs from the mark too.
    const phone = await world.stranger(ann.node, PHONE);
    await phone.open(ann.page.url());
    const box = await phone.page.getByTitle(/^Mistake at move 3/).boundingBox();
    const touch = await phone.page.context().newCDPSession(phone.page);
    const at = (share) => [{ x: box.x + 5 + share * (355 - box.x), y: box.y + 5 }];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (const share of [0.1, 0.5, 1])
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await becomes(() => theatreOf(phone).scrubber.inputValue(), "1000");

    await ann.press("Play on from here");
    const piles = pilesAfter({ piles: deal.piles, line: ASTRAY }, 2);
    await becomes(() => ann.piles(), piles);
    assert.equal(ann.room.mode, "practice");
    await says(ann.table, /24\s+pairs left/);
    await hidden(ann.role("list", "Race track"));
    await typeLine(ann, piles, WAY_OUT);
    const [standing] = (await ann.frames.first("result", ({ mode }) => mode === "practice")).standings;
    assert.deepEqual([standing.state, standing.unranked.code], ["cleared", "practice"]);

    await ann.page.goBack();
    await says(caption, /Move 3 loses the deal/);
  },
);

scenario("a link to a race waits for its end, then plays it through for a stranger", async (world) => {
  const { node, ann, deal, finish } = await raceWithMistake(world);
  const visitor = await world.stranger(node);
  visitor.expectErrors(/status of 409/);
  await visitor.open(`/races/${deal.raceId}`);
  await shown(visitor.heading("This race is still on"));
  await finish();

  const { replay, caption, cardsShown, query } = theatreOf(visitor);
  await shown(visitor.role("heading", "Bo", replay));
  for (const speed of [1, 2, 4]) await visitor.press(`Speed ${speed}×`);
  await visitor.press(visitor.button("Play", replay));
  await says(caption, /Cleared in/);
  await becomes(cardsShown, 0);
  await shown(visitor.button("Play", replay));

  await visitor.press(visitor.role("region", "Other racers").getByRole("button"));
  await shown(visitor.heading("Ann’s play"));
  await becomes(cardsShown, 48);
  await becomes(() => query().player, ann.room.hostId);
  assert.equal((await visitor.api("GET", "/me")).player, null);

  const profile = visitor.link("Profile", visitor.page.getByRole("main"));
  await shown(profile);
  await ann.page.goto("about:blank");
  assert.ok((await ann.page.request.delete(node.link("/api/v1/me"))).ok());
  await visitor.reload();
  await shown(visitor.heading("Deleted player’s play"));
  assert.equal(await profile.count(), 0);
});

scenario("the review of a faultless run that was given up shows a way to clear it", async (world) => {
  const ann = await world.player(await world.node(), "Ann");
  const deal = await startSolo(ann);
  await typeLine(ann, deal.piles, deal.line.slice(0, 23));
  await ann.resign();
  await ann.press(ann.link("Review"));
  await shown(ann.text("From move 23, it could have been cleared in 3 pairs."));

  const { replay, board, caption, cardsShown, query } = theatreOf(ann);
  await ann.press("Show how");
  await says(caption, /A way to clear, from move 23\s+Pair the /);
  await ann.press("Next move");
  await becomes(() => query().continued, "1");
  await ann.reload();
  await becomes(cardsShown, 4);
  assert.equal(await board.locator(".better").count(), 2);
  await ann.press(ann.button("Play", replay));
  await says(caption, /That clears the deal/);
  await becomes(cardsShown, 0);
  await ann.press("Try it yourself");
  await becomes(() => ann.piles(), pilesAfter(deal, 23));
});

scenario("someone else's daily attempt shows its result and none of its cards", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, "Ann");
  await ann.enter((await ann.api("POST", "/daily/fourteen", {})).room.code);
  const { raceId } = await ann.dealt();
  await ann.resign();
  await ann.frames.first("result");

  // Here the attempt ended on another date than its deal's.
  const timezoneId = new Date().getUTCHours() < 11 ? "Etc/GMT+12" : "Etc/GMT-14";
  const visitor = await world.stranger(node, { timezoneId });
  await visitor.open(`/races/${raceId}`);
  await shown(visitor.heading("No spoilers"));
  const day = new Date(ann.room.day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  await shown(visitor.text(`Medium · Daily deal · ${day}`));
  await says(visitor.role("table", "Standings"), /Ann\s+26 pairs left/);
  assert.equal(await visitor.page.locator(".playing-card").count(), 0);
});

scenario("a review that the server is too busy for says so, and then opens by itself", async (world) => {
  const ann = await world.player(await world.node(), "Ann");
  const deal = await startSolo(ann);
  await typeLine(ann, deal.piles, deal.line.slice(0, 1));
  await ann.resign();
  await ann.frames.first("result");
  ann.expectErrors(/status of 429/);
  const error = { code: "rate_limited", message: "Too many reviews are being read." };
  await ann.page.route("**/review", (route) => route.fulfill({ status: 429, json: { error } }));
  await ann.open(`/races/${deal.raceId}`);
  await shown(ann.page.getByText(`${error.message} This page keeps trying.`));
  await ann.page.unroute("**/review");
  await shown(theatreOf(ann).board);
});
