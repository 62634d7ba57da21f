/** @import { Course } from "../course.js" */
import { HABITS, ONLY_THE_LAST, OWN_PARTNER, WRONG_PARTNER } from "../pairing-advice.js";

/** @type {Course} */
export const course = {
  table: ["The deck is dealt face up into 12 piles: four of five cards, then eight of four.", ONLY_THE_LAST],
  keys: 12,
  lead: WRONG_PARTNER,
  tips: [
    {
      title: "Find all four 7s first",
      text: "A 7 pairs only with another 7, so the first pair of them settles the second. If two share a pile, each needs one of the other two. Pair those two together and the deal is lost.",
      puzzle: {
        piles: "7C 4H 7D | TS 7H | 7S",
        trap: "7H 7S",
        why: "Both 7s in the first pile need outside partners. Free the 10 first.",
      },
    },
    {
      ...OWN_PARTNER,
      puzzle: {
        piles: "5H 9C | 8S 9D | 6D 5S",
        trap: "9D 5S",
        why: "The 9 of clubs lies on one 5, so it needs the other.",
      },
    },
    {
      title: "Do not cross two piles",
      text: "If the card on each of two piles has its only partner buried in the other, neither can ever move. Before you use up a card’s last free partner, see where the rest of them lie.",
      puzzle: {
        piles: "4C KD | AS TH | KC | AH",
        trap: "KC AH",
        why: "The red King must take the free Ace, or it and the 10 block each other.",
      },
    },
  ],
  habits: HABITS,
  lesson: {
    piles: "6D 9C | QS KD 5H | AS 8S | 2D",
    steps: [
      ["Pair cards that total 14", "Pick the 9, then the 5. Suits do not matter."],
      ["Only uncovered cards play", "The Ace has to wait under the 8. What makes 14 with an 8?"],
      ["A King is 13, an Ace is 1", "The Ace is free now, so pair it."],
      ["A Queen is 12, a Jack 11", "One more pair clears the table."],
    ],
  },
};
