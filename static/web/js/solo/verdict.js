/** @import { Ghost, Result, Standing } from "../net/types.js" */
import { formatGap } from "../text/format.js";
import { amountOf } from "../text/tally.js";

/**
 * How a game for one went, as its player should hear it.
 * @param {Pick<Result, "game" | "mode" | "ghost" | "dealWinnable">} result
 * @param {Standing} run
 * @returns {{ headline: string, detail: string, won: boolean }}
 */
export function soloVerdict({ game, mode, ghost, dealWinnable }, run) {
  if (ghost) return duel(game, run, ghost);
  if (run.timeMs !== null) {
    const detail = mode === "practice" ? "You found a way out of that position." : "";
    return { headline: "Cleared!", detail, won: true };
  }
  if (!dealWinnable)
    return {
      headline: "Not cleared",
      detail: "The solver found no way through this deal either.",
      won: false,
    };
  const headline = run.state === "timed_out" ? "Out of time" : "Not this time";
  return {
    headline,
    detail: mode === "practice" ? "" : "The review shows how it could have gone.",
    won: false,
  };
}

/**
 * @param {string} game
 * @param {Standing} run
 * @param {Ghost} ghost
 */
function duel(game, run, ghost) {
  const [lead, margin] = leadOver(game, run, ghost);
  if (lead === 0) return { headline: "A dead heat", detail: "Nothing between you.", won: false };
  const own = ghost.playerId === run.playerId;
  const won = lead > 0;
  const victory = own ? "You beat your ghost!" : "You beat the ghost!";
  return { headline: won ? victory : "The ghost wins", detail: margin, won };
}

/**
 * @param {string} game
 * @param {Standing} run
 * @param {Ghost} ghost
 * @returns {[lead: number, inWords: string]}
 */
function leadOver(game, run, ghost) {
  if (run.timeMs !== null && ghost.timeMs !== null) {
    const lead = ghost.timeMs - run.timeMs;
    return [lead, `You were ${formatGap(Math.abs(lead))} ${lead > 0 ? "faster" : "slower"}.`];
  }
  const lead = ghost.bestLeft - run.bestLeft;
  return [lead, `${lead > 0 ? "You" : "It"} got ${amountOf(game, Math.abs(lead))} further.`];
}
