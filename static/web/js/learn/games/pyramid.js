/** @import { Course } from "../course.js" */

import { SITE_NAME } from "../../state/site.js";

/** @type {Course} */
export const course = {
  table: [
    "28 cards make a pyramid of seven rows, where a card is free once the two that lie on it have gone. The other 24 are the stock, face up.",
  ],
  also: [
    "The top cards of the stock and the waste are free too, and can pair with each other.",
    "A draw turns one card from the stock onto the waste. You have three passes through the stock, in the same order each time.",
  ],
  keys: 9,
  lead: `Every deal that ${SITE_NAME} picks can be cleared, but the stock and the waste have to go as well as the pyramid. You lose by giving a card the wrong partner, or by running out of passes.`,
  tips: [
    {
      title: "Serve a card that covers its own partner",
      text: "A card can never pair with one that it holds down, however many rows apart they are. So it has fewer partners left to choose from, and should have first call on them.",
      puzzle: {
        piles: "KH | 7S | QD | 6D | KS | 6C",
        stock: "7H AC",
        trap: "6C 7H",
        why: "The red 6 lies on one 7, so it needs the other.",
      },
    },
    {
      title: "Ask the pyramid first",
      text: "A pair from the stock and the waste uncovers nothing in the pyramid. Before you take it, find the other cards of those two ranks, and check that they can manage without it.",
      puzzle: {
        piles: "5S | 8H | KD | 9C | 4H | KS",
        stock: "5D",
        waste: "8C",
        trap: "5D 8C",
        why: "The pyramid’s 8 lies on its 5, so each needs a partner from outside.",
      },
    },
    {
      title: "Draw slowly on the last pass",
      text: "Twice, a card that you bury in the waste comes round again. The third time it is free only when everything on top of it has gone, so look before each draw.",
      puzzle: {
        piles: "QD | 3C | KS | 6D | 7S | KH",
        stock: "AS",
        waste: "TH",
        trap: "draw",
        why: "The 3 needs the 10 before a draw buries it under the Ace.",
      },
    },
  ],
  habits: [
    [
      "Take Kings from the pyramid at once",
      "A King needs no partner, so there is nothing to decide, and it may be all that holds down the row above.",
    ],
    [
      "Read the stock before you draw",
      "Its whole order is on show. See which partners are coming, and uncover the cards that want them before they go by.",
    ],
    [
      "Keep a partner for the peak",
      "Every other card of the pyramid has to go before the top one, so its partner has to come from the stock. Unless it is a King, save it one.",
    ],
  ],
  lesson: {
    piles: "KH | KS | QD | 9C | 4H | 6D",
    stock: "AS 7S",
    redeals: 2,
    steps: [
      ["Pair cards that total 13", "Pick the 9, then the 4. Only uncovered cards play."],
      ["A King leaves alone", "He is 13 by himself. Pick the one you uncovered."],
      ["No pair? Draw", "That turns the stock’s top card onto the waste.", "draw"],
      ["The stock’s top card plays", "What makes 13 with the 6?"],
      ["So does the waste’s", "An Ace is 1, and a Queen is 12."],
      ["One card to go", "Take the King."],
    ],
    moral: "Clear all 52 cards, stock too. You have three passes through it.",
  },
};
