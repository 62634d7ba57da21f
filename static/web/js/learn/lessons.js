/**
 * A few cards, and what the guide says before each pair. Every order of legal plays clears them.
 * @typedef {{ layout: string, steps: [title: string, text: string][] }} Lesson
 */

/** @type {Record<string, Lesson | undefined>} */
export const LESSONS = {
  fourteen: {
    layout: "6D 9C | QS KD 5H | AS 8S | 2D",
    steps: [
      ["Pair cards that total 14", "Pick the 9, then the 5. Suits do not matter."],
      ["Only uncovered cards play", "The Ace has to wait under the 8. What makes 14 with an 8?"],
      ["A King is 13, an Ace is 1", "The Ace is free now, so pair it."],
      ["A Queen is 12, a Jack 11", "One more pair clears the table."],
    ],
  },
  exit: {
    layout: "KS JH 8S | QS 3D | KH JC | QH",
    steps: [
      ["Pair cards that total 11", "Pick the 8, then the 3. An Ace counts as 1."],
      ["Only uncovered cards play", "Both Kings have to wait. Free them: a Jack pairs with a Jack."],
      ["A Queen takes a King", "But never the King of her own suit."],
      ["One more pair", "Clear the table."],
    ],
  },
};
