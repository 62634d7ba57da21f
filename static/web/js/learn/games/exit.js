/** @import { Course } from "../course.js" */
import { HABITS, ONLY_THE_LAST, OWN_PARTNER, WRONG_PARTNER } from "../pairing-advice.js";

/** @type {Course} */
export const course = {
  table: ["The deck is dealt face up into 11 piles: ten of five cards, then one of two.", ONLY_THE_LAST],
  keys: 11,
  lead: WRONG_PARTNER,
  tips: [
    {
      title: "Read the suits of buried Queens and Kings",
      text: "Suits matter only here. Before you pair a Queen with a King, look at the ones that will be left. If the last two share a suit they can never go, however well you play the rest.",
      puzzle: {
        piles: "QS 9C | KS 2D | QH | KD",
        trap: "QH KD",
        why: "The buried Queen and King are both spades, so each needs one of the red pair.",
      },
    },
    {
      title: "Find all four Jacks first",
      text: "A Jack pairs only with another Jack, so the first pair of them settles the second. If two share a pile, each needs one of the other two. Pair those two together and the deal is lost.",
      puzzle: {
        piles: "JC 4H JD | 7S JH | JS",
        trap: "JH JS",
        why: "Both Jacks in the first pile need outside partners. Free the 7 first.",
      },
    },
    {
      ...OWN_PARTNER,
      puzzle: {
        piles: "5H 6C | 8S 6D | 3D 5S",
        trap: "6D 5S",
        why: "The 6 of clubs lies on one 5, so it needs the other.",
      },
    },
  ],
  habits: HABITS,
  lesson: {
    piles: "KS JH 8S | QS 3D | KH JC | QH",
    steps: [
      ["Pair cards that total 11", "Pick the 8, then the 3. An Ace counts as 1."],
      ["Only uncovered cards play", "Both Kings have to wait. Free them: a Jack pairs with a Jack."],
      ["A Queen takes a King", "But never the King of her own suit."],
      ["One more pair", "Clear the table."],
    ],
  },
};
