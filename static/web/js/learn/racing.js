/** @import { IconName } from "../ui/icons.js" */
/** @import { Subject } from "./course.js" */

import { hasDraw } from "../cards/position.js";
import { keyLegend } from "../table/key-legend.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const STAGES = [
  [
    "Same cards, same moment",
    "Everyone gets the same deal, and a solver has checked that it can be cleared. You see how far your rivals are, never their cards.",
  ],
  [
    "First to clear wins",
    "After the first clear, the others have a minute to finish. Those who run out of time are placed by the fewest cards they ever had left.",
  ],
  [
    "Then see what went wrong",
    "The review replays everyone’s game, marks each play that lost the deal, and lets you play on from just before it.",
  ],
];

const NO_FREEZE = "No freeze";

/** @type {[IconName, name: string, effect: string, cost: string][]} */
const ACTIONS = [
  ["undo", "Undo", "Takes back a play, as far back as you like.", NO_FREEZE],
  ["restart", "Restart", "Puts every card back. The clock runs on.", NO_FREEZE],
  ["hint", "Hint", "Shows a play that keeps the deal winnable. Off in rated races.", "5 s freeze"],
  [
    "rescue",
    "Rescue",
    "At a dead end, returns you to your last winnable position. Each further rescue freezes you for 10 s more.",
    "10 s freeze",
  ],
];

/**
 * How a race goes, what help costs, and the keys.
 * @param {Subject} subject
 */
export function racingSections({ game: { mechanics }, course }) {
  const stages = STAGES.map(([title, text]) => h("li", null, h("h3", null, title), h("p", null, text)));
  const actions = ACTIONS.map(([symbol, name, effect, cost]) =>
    h(
      "li",
      null,
      icon(symbol),
      h("b", null, name),
      h("span", { class: cost === NO_FREEZE ? "badge good" : "badge brass" }, cost),
      h("p", null, effect),
    ),
  );
  return [
    h(
      "section",
      { class: "learn-part" },
      h("h2", null, "How a race works"),
      h("ol", { class: "learn-trio numbered" }, stages),
    ),
    h(
      "div",
      { class: "learn-duo" },
      h(
        "section",
        { class: "panel" },
        h("h2", null, "When you are stuck"),
        h("ul", { class: "costs" }, actions),
        h(
          "p",
          { class: "note" },
          icon("info"),
          "A time set with a hint or a rescue does not go on the leaderboards.",
        ),
        h(
          "p",
          { class: "note" },
          icon("info"),
          "Score never decides a race. It is 50 a card, plus 1,000 for a clear and 10 a second under five " +
            "minutes, less 20 for each undo or restart and 200 for each hint or rescue.",
        ),
      ),
      h(
        "section",
        { class: "panel" },
        h("h2", null, "Controls"),
        h(
          "p",
          { class: "soft" },
          "Tap one card and then its partner, or drag one onto the other. ",
          mechanics.matches.some((match) => match.length === 1) && "A card that leaves alone takes one tap. ",
          mechanics.shifts && "To move a card, tap it and then an empty pile. ",
          "On a keyboard, each pile has a key on the number row.",
        ),
        keyLegend({ keys: course.keys, draws: hasDraw(mechanics) }),
      ),
    ),
  ];
}
