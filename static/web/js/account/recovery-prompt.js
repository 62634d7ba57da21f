/** @import { Me } from "../app/identity.js" */

import { api } from "../net/api.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openRecovery } from "./recovery-code.js";
import { isDue, knownStake, noteStake, putOff, stakeOf } from "./reminder.js";

/**
 * Finds out whether a player with no recovery code has come to have something to lose. It never rejects.
 * @param {Me} me
 */
export async function checkStake({ player, hasRecoveryCode }) {
  if (!player || hasRecoveryCode || knownStake(player.id)) return;
  try {
    /** @type {[{ stats: Record<string, Parameters<typeof stakeOf>[0][0]> }, { friends: { state: string }[] }]} */
    const [{ stats }, { friends }] = await Promise.all([
      api("GET", `/players/${player.id}`),
      api("GET", "/me/friends"),
    ]);
    noteStake(
      player.id,
      stakeOf(Object.values(stats), friends.filter(({ state }) => state === "friends").length),
    );
  } catch {
    // The next page asks again.
  }
}

/**
 * Suggests a recovery code, if that is due by what `checkStake` has found so far. It never appears late, which would
 * move the page under a finger.
 * @param {Me} me
 */
export function recoveryPrompt({ player, hasRecoveryCode }) {
  if (!player || hasRecoveryCode || !isDue(player.id, Date.now())) return null;

  function close() {
    element.remove();
    document.querySelector("main")?.focus({ preventScroll: true });
  }
  const notNow = () => {
    putOff(player.id, Date.now());
    close();
  };

  const element = h(
    "div",
    { class: "banner recovery-prompt", role: "group", "aria-label": "Keep your profile" },
    h(
      "p",
      null,
      h("b", null, `Keep your ${knownStake(player.id)}`),
      h(
        "small",
        null,
        "Only this browser’s cookie says who you are. A recovery code brings you back if it is cleared.",
      ),
    ),
    h(
      "span",
      { class: "row" },
      button("solid small", () => openRecovery(() => element.remove()), "Get a code"),
      button("quiet small", notNow, "Not now"),
    ),
  );
  return element;
}
