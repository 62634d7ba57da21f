import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { tabAndEnter, tabTo, typeLine } from "./support/keyboard.js";
import { dealtToAll, gather, pilesAfter, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";

scenario("a whole race is played by keyboard alone, from the lobby to its review", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, "Ann");
  const bo = await world.player(node, "Bo");
  const { keyboard } = ann.page;
  await gather([bo, ann]);
  await tabAndEnter(ann, ann.button("Ready"));
  await bo.press("Ready");
  const deal = await dealtToAll([ann, bo]);
  await bo.resign();

  // Someone who does not know the piles' keys can still reach each pile as a button.
  for (const card of deal.line[0]) {
    await tabTo(
      ann,
      ann.table.getByRole("button").filter({ has: ann.page.locator(`[data-card="${card}"]`) }),
    );
    await keyboard.press("Space");
  }
  await becomes(() => ann.piles(), pilesAfter(deal, 1));

  await typeLine(ann, deal.piles, deal.line.slice(1, 3));
  await keyboard.press("z");
  await becomes(() => ann.piles(), pilesAfter(deal, 2));
  await keyboard.press("Shift+R");
  await becomes(() => ann.piles(), deal.piles);

  await keyboard.press("x");
  await shown(ann.resignDialog);
  await keyboard.press("Escape");
  await hidden(ann.resignDialog);

  await typeLine(ann, deal.piles, deal.line);
  await shown(ann.heading("You win!"));
  assert.equal((await ann.standings())[0].moves, 31);
  assert.ok((await ann.announcements()).some((line) => /^Paired\. .*25 pairs left/.test(line)));

  await tabAndEnter(ann, ann.role("link", /^Review/));
  await shown(ann.role("region", "Replay"));
  await keyboard.press("ArrowRight");
  await says(ann.role("region", "Replay"), /1 of 31 moves/);
});

scenario("a race is played by touch at 360×640 with nothing to scroll and no pile moving", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, "Ann", PHONE);
  const bo = await world.player(node, "Bo");
  await gather([ann, bo], { game: "exit" });
  const deal = await startRace([ann, bo]);

  const boxesOf = (locator) =>
    locator.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const piles = ann.role("group", "Your piles").getByRole("button");
  const dealt = await boxesOf(piles);
  for (const { width, height } of await boxesOf(ann.table.getByRole("button"))) {
    assert.ok(Math.min(width, height) >= 44, `a target is ${width} by ${height}`);
  }
  const centreOf = (card) => {
    const { x, y, width, height } = dealt[deal.piles.findIndex((pile) => pile.includes(card))];
    return { x: x + width / 2, y: y + height / 2 };
  };

  // A drag is the gesture that a browser would most like to turn into a scroll.
  const finger = await ann.page.context().newCDPSession(ann.page);
  const [from, to] = deal.line[0].map(centreOf);
  const halfway = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 - 60 };
  for (const [type, ...touchPoints] of [
    ["touchStart", from],
    ["touchMove", halfway],
    ["touchMove", to],
    ["touchEnd"],
  ]) {
    await finger.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await becomes(() => ann.piles(), pilesAfter(deal, 1));

  // Every tap lands where the pile lay at the deal, and nothing scrolls it into view first.
  for (let played = 1; played < 26; played++) {
    assert.deepEqual(await ann.overflow(), { x: 0, y: 0 });
    assert.deepEqual(await ann.cutOff(), []);
    assert.deepEqual(await boxesOf(piles), dealt);
    for (const { x, y } of deal.line[played].map(centreOf)) await ann.page.touchscreen.tap(x, y);
    await becomes(() => ann.card(deal.line[played][0]).count(), 0);
  }
  await shown(ann.heading(/^You won in/));
  assert.deepEqual(await ann.overflow(), { x: 0, y: 0 });
});
