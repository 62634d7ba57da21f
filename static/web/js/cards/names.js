/** @type {Record<string, string>} */
const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };

/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @param {string} code */
export const rankName = (code) => RANKS[code[0]] ?? code[0];

/**
 * "10 of hearts" for "TH".
 * @param {string} code
 */
export const cardName = (code) => `${rankName(code)} of ${SUITS[code[1]]}`;

/** @param {string[]} codes */
export const cardNames = (codes) => listOf(codes.map(cardName));

/**
 * "Jack, Queen and King".
 * @param {string[]} names
 */
export const listOf = (names) => names.join(", ").replace(/, ([^,]*)$/, " and $1");
