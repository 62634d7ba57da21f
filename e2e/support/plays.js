// Making any game's plays as a person would, from what the table shows.
import assert from "node:assert/strict";

/** The middle of a play's targets on the screen, and the keys shown on them. A play's places never move. */
function targetsOf({ page }, { action, cards = [], to }) {
  const selectors = action === "draw" ? ["button.draw"] : cards.map((card) => `[data-card="${card}"]`);
  return page.evaluate(
    ([all, pile]) => {
      const buttons = all.map((selector) => document.querySelector(selector).closest("button"));
      if (pile !== null) buttons.push(document.querySelectorAll("button.pile")[pile]);
      return buttons.map((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        const { dataset, textContent } = button.querySelector("kbd");
        return {
          x: x + width / 2,
          y: y + width / 2,
          least: Math.min(width, height),
          key: dataset.key ?? textContent,
        };
      });
    },
    [selectors, to ?? null],
  );
}

/** Taps each target, which must be large enough for a finger. */
export async function tapPlay(player, play) {
  for (const { x, y, least } of await targetsOf(player, play)) {
    assert.ok(least >= 44, `a target of ${JSON.stringify(play)} is ${least} px`);
    await player.page.touchscreen.tap(x, y);
  }
}

export async function typePlay(player, play) {
  for (const { key } of await targetsOf(player, play)) await player.page.keyboard.press(key);
}

/** Drags the first target of a pair or a shift to the second. */
export async function dragPlay(player, play) {
  const { mouse } = player.page;
  const [from, to] = await targetsOf(player, play);
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 3 });
  await mouse.up();
}
