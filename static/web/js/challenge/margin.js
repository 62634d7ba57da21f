import { formatClock, plural } from "../format.js";

/** @typedef {{ bestLeft: number, timeMs: number | null }} Outcome */

/**
 * How an attempt compares with the run that it raced. A draw does not beat it.
 * @param {Outcome} attempt
 * @param {Outcome} ghost
 * @returns {{ beat: boolean, text: string }}
 */
export function marginOf(attempt, ghost) {
  if (attempt.timeMs !== null && ghost.timeMs !== null) {
    const gap = Math.abs(attempt.timeMs - ghost.timeMs);
    const amount = gap < 60_000 ? `${(Math.max(gap, 10) / 1000).toFixed(2)} s` : formatClock(gap);
    const beat = attempt.timeMs < ghost.timeMs;
    return { beat, text: gap === 0 ? "Level" : beat ? `Beat it by ${amount}` : `${amount} slower` };
  }
  if (ghost.timeMs !== null) return { beat: false, text: "Did not clear" };
  const pairs = (ghost.bestLeft - attempt.bestLeft) / 2;
  const amount = plural(Math.abs(pairs), "pair");
  return {
    beat: pairs > 0,
    text: pairs === 0 ? "Level" : pairs > 0 ? `Beat it by ${amount}` : `${amount} short`,
  };
}
