/** @import { Player, Unranked } from "../net/types.js" */

/** @typedef {"rating" | "victories" | "fastest" | "daily" | "deal"} BoardId */

/**
 * @typedef {object} Entry
 * @property {number} rank
 * @property {Player} player
 * @property {number} value
 * @property {number} at
 * @property {string} raceId
 * @property {boolean} provisional
 * @property {Unranked | null} unranked
 */

/** @typedef {{ entries: Entry[], size: number, pinned: Entry | null, nextCursor: string | null }} BoardPage */

/**
 * One view of one board. An empty string means the default: all time, today, the first page.
 * @typedef {object} Query
 * @property {string} game
 * @property {BoardId} board
 * @property {string} difficulty
 * @property {string} period
 * @property {string} day
 * @property {string} dealCode
 * @property {string} view "around" or "rivals"
 * @property {string} cursor
 */

export {};
