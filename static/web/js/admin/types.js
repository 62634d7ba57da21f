/** @import { Player } from "../net/types.js" */

/**
 * A player as a moderator sees them.
 * @typedef {object} Account
 * @property {Player} player
 * @property {number} createdAt
 * @property {boolean} banned
 * @property {boolean} offBoards
 * @property {boolean} nameLocked
 * @property {string | null} formerName
 * @property {boolean} moderator
 */

/**
 * @typedef {object} Report
 * @property {"cheating" | "name" | "chat"} reason
 * @property {number} at
 * @property {Player | null} by Null for the evidence of a solver.
 * @property {string} text
 * @property {string} name What the player was called at the time.
 * @property {string | null} quote
 * @property {string[]} raceIds
 * @property {boolean} dismissed
 */

/** @typedef {Account & { items: Report[] }} Case A player's open reports. */

/**
 * @typedef {object} LogEntry
 * @property {string} id
 * @property {number} at
 * @property {Player | null} by Null for the operator.
 * @property {string} action
 * @property {Player | null} player
 * @property {string | null} raceId
 * @property {string | null} cupId
 * @property {{ path: string, body: object } | null} undo
 */

/**
 * Does something as a moderator, says `done`, and brings the page up to date.
 * @typedef {(path: string, body: object, done: string) => Promise<void>} Act
 */

/**
 * What the page shows under its tabs. `load` fills it, and again after each action.
 * @typedef {{ element: HTMLElement, load(): Promise<void> }} Section
 */

export {};
