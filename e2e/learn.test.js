import assert from "node:assert/strict";
import { apply, cardsOf, isLegal, openMatches } from "../static/web/js/cards/position.js";
import { readPlay, readSketch } from "../static/web/js/learn/notation.js";
import { DESKTOP, PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { scenario } from "./support/scenario.js";

const removals = (position, rules) =>
  openMatches(position, rules).map((cards) => ({ action: "remove", cards }));

/** Whether any line of play clears a position. */
function canClear(position, rules, seen = new Set()) {
  const key = JSON.stringify(position);
  if (seen.has(key)) return false;
  seen.add(key);
  const { piles } = position;
  const shifts = piles.flatMap((pile) =>
    piles.map((_, to) => ({ action: "shift", cards: pile.slice(-1), to })),
  );
  const others = [...shifts, { action: "draw" }].filter((play) => isLegal(position, play, rules));
  return (
    cardsOf(position).length === 0 ||
    [...removals(position, rules), ...others].some((play) =>
      canClear(apply(position, play, rules), rules, seen),
    )
  );
}

/** Whether every way through a lesson's steps reaches the last. */
function canFollow([step, ...rest], position, rules) {
  if (!step) return true;
  const plays = step[2] ? [readPlay(step[2], position)] : removals(position, rules);
  return (
    plays.length > 0 &&
    plays.every(
      (play) => isLegal(position, play, rules) && canFollow(rest, apply(position, play, rules), rules),
    )
  );
}

/** Presses the top of each card, which shows even on a buried one. */
async function pick(player, within, ...cards) {
  for (const card of cards) {
    await within
      .locator(`[data-card="${card}"]`)
      [player.device.hasTouch ? "tap" : "click"]({ position: { x: 20, y: 10 } });
  }
}

scenario("a newcomer plays the guide, mistakes and all, and is not shown it again", async (world) => {
  const me = await world.stranger(await world.node(), { ...PHONE, newcomer: true });
  await me.open("/how-to-play/exit");
  await me.press("Play solo");
  const guide = me.dialog("Learn Exit");
  const words = guide.getByRole("status");

  await pick(me, guide, "8S", "3D");
  await says(words, /Only uncovered cards play/);
  await pick(me, guide, "KH");
  await says(words, /That card is covered/);
  await pick(me, guide, "JH", "JC", "QS", "KS");
  await says(words, /Not in these suits/);
  await pick(me, guide, "QS", "KH", "QH", "KS");
  await shown(me.button("Skip", guide));
  assert.equal(me.room, undefined, "the clock must not start behind the guide");
  await me.press("Got it");

  const { piles } = await me.dealt();
  await me.press(me.role("link", "Later"));
  await hidden(me.table);
  await me.open("/how-to-play/exit");
  await me.press("Play solo");
  await becomes(() => me.piles(), piles);
});

scenario(
  "a related game is chosen on the home page, and its guide teaches a shift and a deal",
  async (world) => {
    const me = await world.stranger(await world.node(), { ...PHONE, newcomer: true });
    await me.open("/");
    await shown(me.button("Play now"));
    assert.deepEqual(await me.role("radiogroup", "Game").locator("label").allTextContents(), [
      "Fourteen Out",
      "Exit",
    ]);
    await me.press("Solo: Baroness");
    const guide = me.dialog("Learn Baroness");
    const words = guide.getByRole("status");
    const deal = me.button(/^Deal /, guide);

    await me.press(deal);
    await says(words, /Not yet/);
    await pick(me, guide, "9C", "4H", "KS", "8S");
    await me.press(me.button("Pile 2: empty", guide));
    await pick(me, guide, "8S", "5D");
    await says(words, /No pair\? Deal/);
    await me.press(deal);
    await me.press("Got it");
    await shown(me.table);
    assert.deepEqual([me.room.mode, me.room.game], ["solo", "baroness"]);
  },
);

scenario("skipping the guide is remembered for that game alone, and so is playing a pair", async (world) => {
  const me = await world.stranger(await world.node(), { ...DESKTOP, newcomer: true });
  const learned = () => me.page.evaluate(() => JSON.parse(localStorage.getItem("impatience.learned")));
  await me.open("/how-to-play/fourteen");
  await me.press("Play solo");
  await me.press(me.button("Skip", me.dialog("Learn Fourteen Out")));
  const { line } = await me.dealt();
  assert.deepEqual(await learned(), ["fourteen"]);

  await me.page.evaluate(() => localStorage.removeItem("impatience.learned"));
  await me.play(line.slice(0, 1));
  assert.deepEqual(await learned(), ["fourteen"]);

  await me.open("/how-to-play/exit");
  await me.press("Play solo");
  await shown(me.dialog("Learn Exit"));
});

scenario("a puzzle explains its trap, and can be reset and cleared", async (world) => {
  const me = await world.stranger(await world.node());
  await me.open("/how-to-play");
  const puzzle = me.role("group", "Puzzle: Find all four 7s first");
  await pick(me, puzzle, "7H", "7S");
  await says(puzzle, /Dead end\. Both 7s/);
  for (let round = 0; round < 2; round++) {
    await me.press(me.button("Reset", puzzle));
    await pick(me, puzzle, "7D", "7H", "4H", "TS", "7C", "7S");
    await says(puzzle, /Cleared\./);
  }
});

scenario(
  "under the server's rules no guide can be lost, and every puzzle is lost by its trap",
  async (world) => {
    const node = await world.node();
    const read = async (path) => (await fetch(node.link(`/api/v1${path}`))).json();
    for (const { id } of (await read("/games")).games) {
      const { game } = await read(`/games/${id}`);
      const { lesson, tips } = (await import(`../static/web/js/learn/games/${id}.js`)).course;
      const taught = readSketch(lesson, game.mechanics);
      assert.ok(canFollow(lesson.steps, taught.opening, taught.rules), `the guide to ${id}`);

      for (const { title, puzzle } of tips) {
        const { opening, rules } = readSketch(puzzle, game.mechanics);
        assert.ok(canClear(opening, rules), `${title} can be cleared`);
        if (!puzzle.trap) continue;
        const trap = readPlay(puzzle.trap, opening);
        assert.ok(isLegal(opening, trap, rules), `${title} allows ${puzzle.trap}`);
        assert.ok(!canClear(apply(opening, trap, rules), rules), `${title} is lost by ${puzzle.trap}`);
      }
    }
  },
);
