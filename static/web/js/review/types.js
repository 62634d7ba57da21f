// The shapes of a finished race and its review, from internal/protocol/apidoc.

/** @import { Hint, LoggedMove, Play, Position, RaceRecord, Rescued, Standing } from "../net/types.js" */

/** @typedef {LoggedMove & { hint?: Hint | null, rescued?: Rescued | null }} Move */

/**
 * A ghost's standing says whose run it is, and how long that run's own race lasted.
 * @typedef {Standing & { ghost?: { raceId: string, playerId: string, name: string, lastedMs: number } }} ReviewedStanding
 */

/**
 * A finished race whose cards and moves can be seen.
 * @typedef {Omit<RaceRecord, "runs" | "opening" | "standings">
 *   & { standings: ReviewedStanding[], opening: Position, runs: { playerId: string, moves: Move[] }[] }} OpenRecord
 */

/** @typedef {{ seq: number, play: Play, better: Play, costMs: number, recoveredSeq: number | null }} Mistake */
/** @typedef {{ seq: number, line: Play[] }} Continuation The plays that clear the deal after `seq` moves. */
/** @typedef {{ playerId: string, accuracy: number | null, mistakes: Mistake[], continuation?: Continuation | null }} RunReview */
/** @typedef {{ record: OpenRecord, reviews: RunReview[] }} Reviewed */

export {};
