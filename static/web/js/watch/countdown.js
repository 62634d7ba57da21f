/** @import { RoomCup } from "../net/types.js" */
import { animate } from "../cards/motion.js";
import { findGame, roundName } from "../text/describe.js";
import { h } from "../ui/dom.js";

/**
 * The undealt deck, with the seconds to the start on its back.
 * @param {string} game
 * @param {string} starts Who starts later, if anyone does.
 * @param {RoomCup} [cup]
 */
export function createCountdown(game, starts, cup) {
  const { name, summary } = findGame(game);
  const numeral = h("b");
  const deck = h("div", { class: "deck" }, numeral);

  return {
    element: h(
      "div",
      { class: "countdown" },
      deck,
      h(
        "div",
        null,
        cup &&
          h("p", { class: "later" }, h("bdi", null, cup.title), cup.rounds > 1 && ` · ${roundName(cup)}`),
        h("h2", null, name),
        starts && h("p", { class: "later" }, starts),
        h("p", null, summary),
      ),
    ),

    /**
     * @param {number} remainingMs
     * @returns {number | null} the second that has just come up, if one has
     */
    update(remainingMs) {
      const seconds = Math.max(0, Math.ceil(remainingMs / 1000));
      const text = seconds > 0 ? String(seconds) : "";
      if (numeral.textContent === text) return null;
      numeral.textContent = text;
      deck.classList.toggle("long", text.length > 2);
      animate(numeral, { scale: [1.5, 1], opacity: [0, 1] }, 320);
      return seconds;
    },
  };
}
