/** @import { Result, Standing } from "../net/types.js" */
import { isRemoved } from "../net/standings.js";
import { formatGap, formatTime, ordinal } from "../text/format.js";
import { amountOf } from "../text/tally.js";
import { displayName } from "../ui/people.js";

/** By whether the deal is winnable. */
const UNCLEARED = {
  true: "Nobody cleared the deal.",
  false: "This deal cannot be cleared.",
  null: "This deal is not proved winnable.",
};

/**
 * How a run ended, in a few words.
 * @param {Pick<Standing, "timeMs" | "bestLeft" | "absent">} standing
 * @param {string} game
 */
export function outcome({ timeMs, bestLeft, absent }, game) {
  if (absent) return "Absent";
  return timeMs === null ? `${amountOf(game, bestLeft)} left` : formatTime(timeMs);
}

/**
 * The result as one person should hear it.
 * @param {Pick<Result, "game" | "standings" | "dealWinnable">} result
 * @param {string | null} me
 * @returns {{ headline: string, detail: string, won: boolean }}
 */
export function verdict({ game, standings: all, dealWinnable }, me) {
  const standings = all.filter((standing) => !standing.absent && !isRemoved(standing));
  const [first, second] = standings;
  if (all.some(({ playerId, absent }) => absent && playerId === me)) {
    const detail = "You never saw the cards, so you were not rated, and it is not in your history.";
    return { headline: "You missed this race", detail, won: false };
  }
  if (all.some((standing) => isRemoved(standing) && (standing.playerId === me || !first))) {
    const detail = "It no longer counts for statistics, ratings or the leaderboards.";
    return { headline: "Result removed", detail, won: false };
  }
  if (!first) return { headline: "Nobody raced", detail: "No racer was there for the deal.", won: false };
  const mine = standings.find(({ playerId }) => playerId === me);
  const name = displayName(first, standings);
  const joint = standings.some((other) => other !== mine && other.place === mine?.place) ? "joint " : "";
  const placed = mine && second ? `You came ${joint}${ordinal(mine.place)} of ${standings.length}` : "";

  if (first.timeMs === null) {
    if (!second)
      return {
        headline: "Not cleared",
        detail: `The best position had ${outcome(first, game)}.`,
        won: false,
      };
    const level = second.place === first.place;
    const won = mine === first && !level;
    const headline = level ? "A dead heat" : won ? "You got furthest" : `${name} got furthest`;
    const why = UNCLEARED[`${dealWinnable}`];
    return { headline, detail: `${why}${placed && !won ? ` ${placed}.` : ""}`, won };
  }

  const cleared = `Cleared in ${formatTime(first.timeMs)}`;
  if (mine === first) {
    if (!second)
      return { headline: "Cleared!", detail: `Your time was ${formatTime(first.timeMs)}.`, won: true };
    const lead = second.timeMs !== null ? `, ${formatGap(second.timeMs - first.timeMs)} ahead` : "";
    return { headline: "You win!", detail: `${cleared}${lead}.`, won: true };
  }
  if (!mine) return { headline: `${name} wins`, detail: `${cleared}.`, won: false };
  const margin =
    mine.timeMs === null ? `with ${outcome(mine, game)}` : `${formatGap(mine.timeMs - first.timeMs)} behind`;
  return { headline: `${name} wins`, detail: `${placed}, ${margin}.`, won: false };
}

/** @type {Record<string, string>} How a run that did not clear came to an end. */
export const ENDINGS = { resigned: "Resigned", timed_out: "Out of time" };
