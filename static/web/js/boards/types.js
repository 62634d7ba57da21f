/** @typedef {"rating" | "victories" | "fastest" | "daily" | "deal"} BoardId */

/**
 * One view of one board. An empty string means the default: all time, today, the first page.
 * @typedef {object} Query
 * @property {string} game
 * @property {BoardId} board
 * @property {string} difficulty
 * @property {string} period
 * @property {string} day
 * @property {string} dealCode
 * @property {string} view "around", "friends" or "rivals"
 * @property {string} cursor
 */

export {};
