/** @import { Course } from "../course.js" */
import { WRONG_PARTNER } from "../pairing-advice.js";

/** @type {Course} */
export const course = {
  table: [
    "The deck is dealt face up into eight piles of six and a reserve of four. No pile has two cards of one rank.",
    "The last card of each pile can be played, and so can any card of the reserve. Nothing ever moves between them.",
  ],
  keys: 12,
  lead: WRONG_PARTNER,
  tips: [
    {
      title: "Spend the reserve last",
      text: "A reserve card covers nothing and is always there, so it is the one partner that can wait for a buried card. When two piles can pair with each other, look hard before you use it instead.",
      puzzle: {
        piles: "8C 5H | 5D 9C 8S | 9D 8D",
        reserve: "8H",
        trap: "8S 8H",
        why: "Pair the two 8s on the piles, and keep the reserve for the buried one.",
      },
    },
    {
      title: "Do not cross two piles",
      text: "The first pair of a rank settles the second, so find all four before you choose. If the last Queens and the last 5s lie in the same two piles, in opposite order, neither pair can ever go.",
      puzzle: {
        piles: "5D QS | QC 5H | QD | QH",
        trap: "QD QH",
        why: "The Queen of spades needs a red Queen, or she and the 5 block each other.",
      },
    },
  ],
  habits: [
    [
      "Dig the tall piles first",
      "Given a choice, take from the taller piles, and from a pile before the reserve. This habit alone clears over four times as many deals as pairing at random.",
    ],
    [
      "Take the last pair of a rank at once",
      "Once two cards of a rank have gone, the other two have only each other. The same goes for all four open together: there is nothing to decide.",
    ],
    [
      "Slow down when three are open",
      "One of the three has to wait for the fourth. Leave the one that covers least, and never one that the fourth is waiting on.",
    ],
  ],
  lesson: {
    piles: "JD 8S | QH 8D | QS 4C JH",
    reserve: "4H",
    steps: [
      ["Pair cards of one rank", "Pick the two 8s. Suits do not matter."],
      ["Only uncovered cards play", "The black Queen has to wait. Dig for her with the Jacks."],
      ["The reserve is always free", "Its 4 can pair with the one you uncovered."],
      ["One more pair", "Clear the table."],
    ],
  },
};
