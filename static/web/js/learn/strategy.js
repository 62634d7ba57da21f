/**
 * A puzzle can be cleared, but not after its `trap`, a pair that is open from the start.
 * @typedef {{ layout: string, trap: string[], why: string }} Puzzle
 * @typedef {{ title: string, text: string, puzzle: Puzzle }} Tip
 * @typedef {{ layout: string, tips: Tip[] }} Strategy
 */

const OWN_PARTNER = {
  title: "Serve a card that covers its own partner",
  text: "Two cards in one pile can never be paired with each other. A card that lies on a partner has fewer left to choose from, so it should have first call on them.",
};

export const HABITS = [
  [
    "Dig the tall piles first",
    "Given a choice, take from the taller pile. An emptied pile is one card fewer to choose from for the rest of the deal. This habit alone clears about four times as many deals as pairing at random.",
  ],
  [
    "Take the free pairs at once",
    "When two cards are each other’s only remaining partner, there is nothing to decide, and playing them can never hurt. Save your thinking for the moments when a card has two possible partners.",
  ],
  [
    "At a dead end, go back further than one",
    "A lost deal has typically been lost for five pairs by the time the table shows it. Undo to a point where you had a choice of partner, and take the other one.",
  ],
];

/** @type {Record<string, Strategy | undefined>} */
export const STRATEGIES = {
  fourteen: {
    layout: "The deck is dealt face up into 12 piles: four of five cards, then eight of four.",
    tips: [
      {
        title: "Find all four 7s first",
        text: "A 7 pairs only with another 7, so the first pair of them settles the second. If two share a pile, each needs one of the other two. Pair those two together and the deal is lost.",
        puzzle: {
          layout: "7C 4H 7D | TS 7H | 7S",
          trap: ["7H", "7S"],
          why: "Both 7s in the first pile need outside partners. Free the 10 first.",
        },
      },
      {
        ...OWN_PARTNER,
        puzzle: {
          layout: "5H 9C | 8S 9D | 6D 5S",
          trap: ["9D", "5S"],
          why: "The 9 of clubs lies on one 5, so it needs the other.",
        },
      },
      {
        title: "Do not cross two piles",
        text: "If the card on each of two piles has its only partner buried in the other, neither can ever move. Before you use up a card’s last free partner, see where the rest of them lie.",
        puzzle: {
          layout: "4C KD | AS TH | KC | AH",
          trap: ["KC", "AH"],
          why: "The red King must take the free Ace, or it and the 10 block each other.",
        },
      },
    ],
  },
  exit: {
    layout: "The deck is dealt face up into 11 piles: ten of five cards, then one of two.",
    tips: [
      {
        title: "Read the suits of buried Queens and Kings",
        text: "Suits matter only here. Before you pair a Queen with a King, look at the ones that will be left. If the last two share a suit they can never go, however well you play the rest.",
        puzzle: {
          layout: "QS 9C | KS 2D | QH | KD",
          trap: ["QH", "KD"],
          why: "The buried Queen and King are both spades, so each needs one of the red pair.",
        },
      },
      {
        title: "Find all four Jacks first",
        text: "A Jack pairs only with another Jack, so the first pair of them settles the second. If two share a pile, each needs one of the other two. Pair those two together and the deal is lost.",
        puzzle: {
          layout: "JC 4H JD | 7S JH | JS",
          trap: ["JH", "JS"],
          why: "Both Jacks in the first pile need outside partners. Free the 7 first.",
        },
      },
      {
        ...OWN_PARTNER,
        puzzle: {
          layout: "5H 6C | 8S 6D | 3D 5S",
          trap: ["6D", "5S"],
          why: "The 6 of clubs lies on one 5, so it needs the other.",
        },
      },
    ],
  },
};
