/** @import { Difficulty, Mode, Standing } from "../net/types.js" */

/** @typedef {{ at: number, value: number }} RatingPoint */

/**
 * @typedef {object} Stats
 * @property {number} played
 * @property {number} wins
 * @property {number | null} winRate
 * @property {number | null} fastestMs
 * @property {number | null} fewestMoves
 * @property {number | null} bestScore
 * @property {number} currentStreak
 * @property {number} bestStreak
 * @property {number} victories
 * @property {string | null} fastestRaceId
 * @property {{ value: number, provisional: boolean } | null} rating
 * @property {RatingPoint[] | null} ratingHistory
 */

/**
 * @typedef {Omit<Standing, "playerId" | "name" | "bot">
 *   & { raceId: string, game: string, mode: Mode, day?: string | null, difficulty: Difficulty | null, endedAt: number, racerCount: number }} PastRace
 */

export {};
