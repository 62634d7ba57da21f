/** @import { Course } from "../course.js" */

import { SITE_NAME } from "../../state/site.js";

/** @type {Course} */
export const course = {
  table: [
    "Five piles begin with one card each, and only the last card of a pile can be played. The other 47 are the stock, face up.",
  ],
  also: [
    "An Ace is 1, a Jack 11 and a Queen 12. Deal whenever you like: one card lands on every pile. There are nine deals, and no redeal.",
    "The last deal also lays out two reserve cards. Both are free, but neither can move to a pile.",
  ],
  keys: 7,
  lead: `Every deal that ${SITE_NAME} picks can be cleared, and you can see which card will land on which pile. An empty pile is your only room to move, and each deal fills it.`,
  tips: [
    {
      title: "Use an empty pile before you deal",
      text: "Moving a card aside frees the one beneath it, and is the only way to pair two cards of one pile. The chance is gone once you deal, so look one card down in every pile first.",
      puzzle: {
        piles: "5D 8S | | 2C QD | 3C | 6H",
        stock: "KH JS TD 7C AS",
        trap: "draw",
        why: "Move the 8 and pair it first. Then the King leaves an empty pile.",
      },
    },
    {
      title: "Choose where a card waits",
      text: "Even a card that is alone can be worth moving. Keep empty the pile that is about to get a King, or a card with a partner in the same row, and you have it back as soon as that card leaves.",
      puzzle: {
        piles: "8S | | 5D 2C 3C | 6H | QD",
        stock: "KH JS 7C AS TD",
        trap: "draw",
        why: "Move the 8 before you deal, so that the King lands on an empty pile.",
      },
    },
  ],
  habits: [
    [
      "Look for a move before each deal",
      "Moving a card off a pile whenever there is room clears about half as many deals again as only pairing and dealing.",
    ],
    [
      "Read the next row",
      "Straight after a deal, only the five new cards are free. If they hold no pair and no King, you can only deal again, or turn to the reserve.",
    ],
    [
      "Plan for the two reserves",
      "You can see them from the start. After the last deal nothing else is coming, so spend each on a card that has no other way out.",
    ],
  ],
  lesson: {
    piles: "KS 9C | 4H | 5D 8S | QD | 3C",
    stock: "AH 6S 2D TC 7H JS 4D 9H 6C 2S",
    steps: [
      ["Pair cards that total 13", "Pick the 9, then the 4. Only the last card of a pile plays."],
      ["A King leaves alone", "He is 13 by himself. A Queen is 12, a Jack 11."],
      ["Move a card to a gap", "The 8 lies on its partner. Pick it, then an empty pile.", "shift 8S"],
      ["Now they can pair", "Take the 8 and the 5."],
      ["No pair? Deal", "Each pile gets its next small card from the stock.", "draw"],
    ],
  },
};
