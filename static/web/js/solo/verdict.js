/** @import { Ghost, Mode, Standing } from "../types.js" */
import { formatGap, plural } from "../format.js";

/**
 * How a game for one went, as its player should hear it.
 * @param {Mode} mode
 * @param {Standing} run
 * @param {Ghost | null} [ghost]
 * @param {boolean} [winnable]
 * @returns {{ headline: string, detail: string, won: boolean }}
 */
export function soloVerdict(mode, run, ghost, winnable = true) {
  if (ghost) return duel(run, ghost);
  if (run.timeMs !== null) {
    const detail = mode === "practice" ? "You found a way out of that position." : "";
    return { headline: "Cleared!", detail, won: true };
  }
  if (!winnable) return { headline: "No way through", detail: "Nobody can clear this deal.", won: false };
  const headline = run.state === "timed_out" ? "Out of time" : "Not this time";
  return {
    headline,
    detail: mode === "practice" ? "" : "The review shows how it could have gone.",
    won: false,
  };
}

/**
 * @param {Standing} run
 * @param {Ghost} ghost
 */
function duel(run, ghost) {
  const [lead, margin] = leadOver(run, ghost);
  if (lead === 0) return { headline: "A dead heat", detail: "Nothing between you.", won: false };
  const own = ghost.playerId === run.playerId;
  const won = lead > 0;
  const victory = own ? "You beat your ghost!" : "You beat the ghost!";
  return { headline: won ? victory : "The ghost wins", detail: margin, won };
}

/**
 * @param {Standing} run
 * @param {Ghost} ghost
 * @returns {[lead: number, inWords: string]}
 */
function leadOver(run, ghost) {
  if (run.timeMs !== null && ghost.timeMs !== null) {
    const lead = ghost.timeMs - run.timeMs;
    return [lead, `You were ${formatGap(Math.abs(lead))} ${lead > 0 ? "faster" : "slower"}.`];
  }
  const lead = ghost.bestLeft - run.bestLeft;
  const pairs = plural(Math.ceil(Math.abs(lead) / 2), "pair");
  return [lead, `${lead > 0 ? "You" : "It"} got ${pairs} further.`];
}
