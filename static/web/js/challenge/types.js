// The shape of a challenge, from internal/protocol/apidoc.

/** @import { Difficulty, Mode, Player, RunState, Standing } from "../net/types.js" */

/**
 * @typedef {object} Challenge
 * @property {string} raceId
 * @property {string} game
 * @property {Mode} mode
 * @property {Difficulty | null} difficulty
 * @property {boolean | null} dealWinnable
 * @property {number} endedAt
 * @property {Standing} standing
 * @property {boolean} [aided]
 * @property {boolean} [tooFast]
 * @property {string} url
 * @property {number | null} closedUntil while the run is someone else’s attempt at a deal that is still sealed
 */

/**
 * @typedef {object} Attempt
 * @property {number} rank
 * @property {Player} player
 * @property {string} raceId
 * @property {RunState} state
 * @property {number} bestLeft
 * @property {number | null} timeMs
 * @property {boolean} [aided]
 * @property {number} at
 */

/** @typedef {{ challenge: Challenge, attempts: Attempt[], size: number, nextCursor: string | null }} ChallengeSheet */

export {};
