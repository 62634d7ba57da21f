/** @import { Recording } from "./recording.js" */
import { cardNames } from "../cards/names.js";
import { formatClock, formatTime, plural } from "../format.js";

/**
 * A length of time: "4.2 s", "1:07". The unit never wraps away from its number.
 * @param {number} ms
 */
export const formatSpan = (ms) => (ms < 60_000 ? `${(ms / 1000).toFixed(1)}\u00a0s` : formatClock(ms));

/**
 * A run with a mistake in it is never rounded up to perfect.
 * @param {number | null} accuracy
 */
export const formatAccuracy = (accuracy) =>
  accuracy === null ? "–" : `${Math.min(Math.round(accuracy * 100), accuracy < 1 ? 99 : 100)}%`;

/**
 * What a racer has just done.
 * @param {Recording} run
 * @param {number} seq
 * @param {number} atMs
 */
export function narrate(run, seq, atMs) {
  const { state, timeMs, left } = run.progressAt(seq, atMs);
  const pairs = `${plural(left / 2, "pair")} left`;
  if (timeMs !== null) return `Cleared in ${formatTime(timeMs)}.`;
  if (state !== "racing") return `${state === "resigned" ? "Resigned" : "Out of time"} with ${pairs}.`;
  const move = run.moves[seq - 1];
  switch (move?.action) {
    case "remove":
      return `Paired the ${cardNames(move.cards ?? [])}.`;
    case "undo":
      return "Took back a pair.";
    case "restart":
      return "Went back to the opening.";
    case "hint":
      return move.hint?.winnable
        ? `A hint named the ${cardNames(move.hint.cards)}.`
        : "A hint said that the deal was lost.";
    case "rescue":
      return "Was rescued from the dead end.";
    default:
      return "The cards as dealt.";
  }
}
