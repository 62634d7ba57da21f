// Playing without a pointer.
import assert from "node:assert/strict";

const PILE_KEYS = "1234567890-=";

/** Plays pairs by their piles' keys, without waiting for anything in between. */
export async function typeLine({ page }, piles, line) {
  for (const card of line.flat()) {
    await page.keyboard.press(PILE_KEYS[piles.findIndex((pile) => pile.includes(card))]);
  }
}

/** Presses Tab until a control has the focus, and fails if it is not in the tab order. */
export async function tabTo({ page }, locator) {
  await locator.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    if (await locator.evaluate((control) => control === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reached ${locator}`);
}

export async function tabAndEnter(player, locator) {
  await tabTo(player, locator);
  await player.page.keyboard.press("Enter");
}
