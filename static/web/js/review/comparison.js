/** @import { Play } from "../net/types.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Mistake } from "./types.js" */
import { createCard } from "../cards/card.js";
import { cardNames } from "../cards/names.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { drawName } from "./words.js";

/**
 * A mistake beside the play that would have kept the deal alive, in the colours that mark them on the board.
 * @param {Mistake} mistake
 * @param {Replay} replay following the run that made it
 */
export function comparison({ seq, play, better }, { run, rules }) {
  const draw = drawName(run.positionAfter(seq - 1), rules);
  return h(
    "span",
    { class: "comparison" },
    side("played", "Played", play, draw),
    side("better", "Better", better, draw),
  );
}

/**
 * @param {string} kind
 * @param {string} label
 * @param {Play} play
 * @param {string} draw what a draw is called here
 */
function side(kind, label, { action, cards = [], to = 0 }, draw) {
  return h(
    "span",
    { class: `compared ${kind}` },
    h("b", null, icon(kind === "played" ? "close" : "check"), label),
    " ",
    action !== "draw" &&
      h(
        "span",
        { class: "indices", role: "img", "aria-label": cardNames(cards) },
        cards.map((card) => h("span", null, createCard(card))),
      ),
    action !== "remove" &&
      h("span", { class: "compared-words" }, action === "draw" ? draw : ` to pile ${to + 1}`),
  );
}
