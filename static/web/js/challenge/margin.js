import { formatClock } from "../text/format.js";
import { amountOf } from "../text/tally.js";

/** @typedef {{ bestLeft: number, timeMs: number | null }} Outcome */

/**
 * How an attempt compares with the run that it raced. A draw does not beat it.
 * @param {Outcome} attempt
 * @param {Outcome} ghost
 * @param {string} game
 * @returns {{ beat: boolean, text: string }}
 */
export function marginOf(attempt, ghost, game) {
  if (attempt.timeMs !== null && ghost.timeMs !== null) {
    const gap = Math.abs(attempt.timeMs - ghost.timeMs);
    const amount = gap < 60_000 ? `${(Math.max(gap, 10) / 1000).toFixed(2)} s` : formatClock(gap);
    const beat = attempt.timeMs < ghost.timeMs;
    return { beat, text: gap === 0 ? "Level" : beat ? `Beat it by ${amount}` : `${amount} slower` };
  }
  if (ghost.timeMs !== null) return { beat: false, text: "Did not clear" };
  const lead = ghost.bestLeft - attempt.bestLeft;
  const amount = amountOf(game, Math.abs(lead));
  return {
    beat: lead > 0,
    text: lead === 0 ? "Level" : lead > 0 ? `Beat it by ${amount}` : `${amount} short`,
  };
}
