/** @import { Card } from "../types.js" */
import { createCard } from "../cards/card.js";
import { rankName } from "../cards/names.js";
import { h } from "../dom.js";

const RANKS = "A23456789TJQK";

/** @param {Card} card */
const isRed = (card) => "DH".includes(card[1]);

/**
 * One example of each kind of pair that a game allows, lowest first.
 * @param {Card[][]} matches
 */
export function pairChart(matches) {
  /** @type {Map<string, Card[][]>} */
  const kinds = new Map();
  for (const match of matches) {
    const cards = match.toSorted((a, b) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0]));
    const kind = cards.map(rankName).join(" + ");
    kinds.set(kind, [...(kinds.get(kind) ?? []), cards]);
  }
  const items = [...kinds]
    .sort(([, [[a]]], [, [[b]]]) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0]))
    .map(([kind, all], index) => {
      const mixed = all.filter(([low, high]) => isRed(low) !== isRed(high));
      const cards = mixed[(index * 3) % mixed.length] ?? all[0];
      const suited = cards[0][0] !== cards[1][0] && !all.some(([low, high]) => low[1] === high[1]);
      return h(
        "li",
        null,
        h("span", { class: "pair-cards" }, cards.map(createCard)),
        h("b", null, kind),
        suited && h("small", null, "Different suits"),
      );
    });
  return h("ul", { class: "pair-chart", "aria-label": "Every kind of pair" }, items);
}
