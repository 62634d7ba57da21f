/** @import { Card } from "../net/types.js" */
import { createCard } from "../cards/card.js";
import { rankName } from "../cards/names.js";
import { h } from "../ui/dom.js";

const RANKS = "A23456789TJQK";

/** More kinds than this follow a pattern that every second one shows well enough. */
const MOST_KINDS = 8;

/** @param {Card} card */
const isRed = (card) => "DH".includes(card[1]);

/**
 * One example of each kind of removal that a game allows, lowest first.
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
    .filter((_, index) => kinds.size <= MOST_KINDS || index % 2 === 0)
    .map(([kind, all], index) => {
      const mixed = all.filter((cards) =>
        cards.every((card, i) => i === 0 || isRed(card) !== isRed(cards[i - 1])),
      );
      const cards = mixed[(index * 3) % mixed.length] ?? all[0];
      const suited =
        cards.length === 2 && cards[0][0] !== cards[1][0] && !all.some(([low, high]) => low[1] === high[1]);
      return h(
        "li",
        null,
        h("span", { class: "pair-cards" }, cards.map(createCard)),
        h("b", null, cards.length > 2 ? cards.map(([rank]) => rank).join(" + ") : kind),
        cards.length === 1 && h("small", null, "Alone"),
        suited && h("small", null, "Different suits"),
      );
    });
  return h("ul", { class: "pair-chart", "aria-label": "Cards that leave together" }, items);
}
