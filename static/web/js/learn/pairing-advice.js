// Advice that holds for any game whose cards stay in their piles and leave in pairs.

import { SITE_NAME } from "../state/site.js";

export const ONLY_THE_LAST = "Only the last card of each pile can be played. Cards never move between piles.";

export const WRONG_PARTNER = `Every deal that ${SITE_NAME} picks can be cleared, and every card is in plain sight. You lose only by giving a card the wrong partner.`;

export const OWN_PARTNER = {
  title: "Serve a card that covers its own partner",
  text: "Two cards in one pile can never be paired with each other. A card that lies on a partner has fewer left to choose from, so it should have first call on them.",
};

/** @type {[title: string, text: string][]} */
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
