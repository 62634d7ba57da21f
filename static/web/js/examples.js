import { createCard } from "./cards/card.js";
import { h } from "./dom.js";

/**
 * Illustrations of each game's rule: the cards, their name for a screen reader, a caption and a note.
 * @type {Record<string, [cards: string[], name: string, caption: string, note: string][]>}
 */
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
};

/**
 * Pairs of real cards that show what a game removes. The list is empty for a game with no examples.
 * @param {string} gameId
 */
export function examples(gameId) {
  return h(
    "ul",
    { class: "examples", "aria-label": "Example pairs" },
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
