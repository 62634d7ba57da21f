/** @import { Card } from "../types.js" */
/** @import { Mistake } from "./types.js" */
import { createCard } from "../cards/card.js";
import { cardNames } from "../cards/names.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";

/**
 * A mistake beside the play that would have kept the deal alive, in the colours that mark them on the board.
 * @param {Mistake} mistake
 */
export function comparison({ play, better }) {
  return h(
    "span",
    { class: "comparison" },
    pair("played", "Played", play.cards),
    pair("better", "Better", better.cards),
  );
}

/**
 * @param {string} kind
 * @param {string} label
 * @param {Card[]} cards
 */
function pair(kind, label, cards) {
  return h(
    "span",
    { class: `compared ${kind}` },
    h("b", null, icon(kind === "played" ? "close" : "check"), label),
    " ",
    h(
      "span",
      { class: "indices", role: "img", "aria-label": cardNames(cards) },
      cards.map((card) => h("span", null, createCard(card))),
    ),
  );
}
