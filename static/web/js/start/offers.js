/** @import { Game, Room } from "../net/types.js" */

import { enterSolo } from "../start/enter.js";
import { findGame } from "../text/describe.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * The way back into a solo game or a daily attempt that is still under way.
 * @param {Room} room
 */
export function unfinishedOffer({ code, mode, game, difficulty }) {
  const { name } = findGame(game);
  const daily = mode === "daily";
  /** @type {HTMLElement} */
  const fresh = button("small", () => enterSolo(fresh, { game, difficulty, fresh: true }), "New deal");
  return h(
    "div",
    {
      class: "banner unfinished",
      role: "group",
      "aria-label": `Unfinished ${daily ? "daily" : "solo"} ${name}`,
    },
    h(
      "p",
      null,
      h("b", null, name),
      h("small", null, daily ? "Daily deal, clock running" : "Unfinished solo"),
    ),
    h(
      "span",
      { class: "row" },
      !daily && fresh,
      h("a", { class: "button solid small", href: `/r/${code}` }, "Resume"),
    ),
  );
}
