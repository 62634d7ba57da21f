/** @import { Course } from "../course.js" */

import { SITE_NAME } from "../../state/site.js";

/** @type {Course} */
export const course = {
  table: ["Nine cards lie in a grid, and all of them can be played. The other 43 are the stock, face up."],
  also: ["An Ace is 1. The stock fills each gap at once, so there is nothing to draw."],
  keys: 9,
  lead: `Elevens is a sprint. Every deal that ${SITE_NAME} picks can be cleared, in whatever order you play it, so the race goes to the quickest eyes. A hard deal is one with few plays on offer at a time.`,
  tips: [
    {
      title: "Take the first play that you see",
      text: "Any 4 is as good as any other, and no play takes another away. So never weigh one against the next: know the five pairs by sight, and be looking for the next while your hand takes this one.",
      puzzle: {
        piles: "3C | QH | 6D | 9S | JC | 5H | AD | 4S | 2H",
        stock: "KS 7D 8H TC",
        why: "A whole deal is 20 pairs and four trios.",
      },
    },
    {
      title: "Know which court card is missing",
      text: "Jacks, Queens and Kings clog the grid until one of each is there, and then they make room for three new cards. With two of the three showing, watch for the third.",
      puzzle: {
        piles: "KD | 8C | JH | 2S | KC | 6H | JD | 3D | 7S",
        stock: "QS 5C 9H QD 4C",
        why: "Each Queen let a whole trio go.",
      },
    },
  ],
  habits: [
    [
      "Look at the new cards first",
      "When a play was the only one on offer, the next has to use a card that has just arrived. Check those two or three, and not all nine.",
    ],
    [
      "Leave Undo alone",
      "There is no wrong play to take back. If you seem to be stuck, you have missed a play: run through 10 and Ace, 9 and 2, and so on down.",
    ],
    [
      "Read ahead in the stock",
      "Its order is on show. A glance at the next two cards often tells you your next play before they land.",
    ],
  ],
  lesson: {
    piles: "7C | 2D | JS | QH | 4H | TD | 5S | 3C | 5D",
    stock: "AS 2S KC 3H 9D 6C 8S",
    steps: [
      ["Pair cards that total 11", "Pick the 7, then the 4. All nine cards are free."],
      ["Gaps fill at once", "An Ace is 1. What makes 11 with it?"],
      ["Jack, Queen, King", "They leave together. Pick all three, in any order."],
    ],
    moral: "It is a sprint: take any play that you see, until all 52 cards have gone.",
  },
};
