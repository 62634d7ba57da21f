import { h } from "../ui/dom.js";
import { createCard } from "./card.js";

/**
 * An illustration of a rule: the cards, their name for a screen reader, a caption and a note.
 * @typedef {[cards: string[], name: string, caption: string, note: string]} Example
 */

/** @type {Example[]} */
const THIRTEENS = [
  [["9C", "4H"], "A Nine and a Four", "9 + 4", "Any suits"],
  [["QD", "AS"], "A Queen and an Ace", "12 + 1", "Queen and Ace"],
  [["KS"], "A King", "13", "A King alone"],
];

/** @type {Record<string, Example[]>} */
const EXAMPLES = {
  fourteen: [
    [["9C", "5H"], "A Nine and a Five", "9 + 5", "Any suits"],
    [["KD", "AS"], "A King and an Ace", "13 + 1", "King and Ace"],
    [["QS", "2D"], "A Queen and a Two", "12 + 2", "Queen and Two"],
  ],
  exit: [
    [["8S", "3D"], "An Eight and a Three", "8 + 3", "Eleven in all"],
    [["JH", "JC"], "Two Jacks", "J + J", "Any two Jacks"],
    [["QS", "KH"], "The Queen of spades and the King of hearts", "Q + K", "Suits must differ"],
  ],
  nestor: [
    [["8S", "8D"], "Two Eights", "8 + 8", "Same rank"],
    [["QH", "QC"], "Two Queens", "Q + Q", "Any suits"],
    [["AC", "AS"], "Two Aces", "A + A", "Any colours"],
  ],
  pyramid: THIRTEENS,
  baroness: THIRTEENS,
  elevens: [
    [["7C", "4H"], "A Seven and a Four", "7 + 4", "Any suits"],
    [["TD", "AS"], "A Ten and an Ace", "10 + 1", "Ten and Ace"],
    [["JS", "QH", "KC"], "A Jack, a Queen and a King", "J + Q + K", "All three at once"],
  ],
};

/**
 * Real cards that show what a game removes. The list is empty for a game with no examples.
 * @param {string} gameId
 */
export function examples(gameId) {
  return h(
    "ul",
    { class: "examples", "aria-label": "Example plays" },
    (EXAMPLES[gameId] ?? []).map(([cards, name, caption, note], i) =>
      h(
        "li",
        { "--order": i },
        h("span", { class: "example-cards", role: "img", "aria-label": name }, cards.map(createCard)),
        h("b", null, caption),
        h("small", null, note),
      ),
    ),
  );
}
