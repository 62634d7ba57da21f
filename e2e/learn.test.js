import assert from "node:assert/strict";
import { LESSONS } from "../static/web/js/learn/lessons.js";
import { readPiles } from "../static/web/js/learn/rules.js";
import { STRATEGIES } from "../static/web/js/learn/strategy.js";
import { openMatches } from "../static/web/js/table/position.js";
import { DESKTOP, PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { scenario } from "./support/scenario.js";

const without = (piles, cards) => piles.map((pile) => pile.filter((card) => !cards.includes(card)));

/** How many cards are left at the end of every way of playing on. */
function endings(piles, matches) {
  const plays = openMatches(piles, matches);
  return plays.length === 0
    ? [piles.flat().length]
    : plays.flatMap((play) => endings(without(piles, play), matches));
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
      const { matches } = (await read(`/games/${id}`)).game;
      const lesson = readPiles(LESSONS[id].layout);
      assert.deepEqual(new Set(endings(lesson, matches)), new Set([0]), id);
      assert.equal(LESSONS[id].steps.length, lesson.flat().length / 2);

      for (const { title, puzzle } of STRATEGIES[id].tips) {
        const piles = readPiles(puzzle.layout);
        const trap = openMatches(piles, matches).find((play) =>
          play.every((card) => puzzle.trap.includes(card)),
        );
        assert.ok(endings(piles, matches).includes(0), `${title} can be cleared`);
        assert.ok(!endings(without(piles, trap), matches).includes(0), `${title} is lost by ${trap}`);
      }
    }
  },
);
