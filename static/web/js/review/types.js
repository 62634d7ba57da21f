// The shapes of a finished race and its review, from docs/protocol.md.

/** @import { Hint, LoggedMove, Piles, Play, RaceRecord, Rescued } from "../types.js" */

/** @typedef {LoggedMove & { hint?: Hint | null, rescued?: Rescued | null }} Move */

/**
 * A finished race whose cards and moves can be seen.
 * @typedef {Omit<RaceRecord, "runs" | "opening">
 *   & { opening: { piles: Piles }, runs: { playerId: string, moves: Move[] }[] }} OpenRecord
 */

/** @typedef {{ seq: number, play: Play, better: Play, costMs: number, recoveredSeq: number | null }} Mistake */
/** @typedef {{ playerId: string, accuracy: number | null, mistakes: Mistake[] }} RunReview */

export {};
