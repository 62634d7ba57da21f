// A cup in a few words, for lists and podiums.
/** @import { Cup, CupStanding, ListedCup } from "./types.js" */
import { formatMoment, formatWhen } from "../text/dates.js";
import { formatCount, ordinal, plural } from "../text/format.js";

/** @param {Pick<Cup, "state">} cup */
export function isOver({ state }) {
  return state === "finished" || state === "cancelled";
}

/**
 * Whether an entrant is shown with a place: they have raced, and are not disqualified.
 * @param {{ disqualified: boolean, rounds: unknown[] }} standing
 */
export function isPlaced({ disqualified, rounds }) {
  return !disqualified && rounds.some((round) => round !== null);
}

/** @param {Cup} cup */
export function kindOf({ duel, pace, format }) {
  if (duel) return "Duel";
  return pace === "anytime" ? "Any-time cup" : format === "knockout" ? "Live knockout" : "Live cup";
}

/** @param {Cup} cup */
export function titleOf({ title, duellists }) {
  return duellists.length === 2 ? duellists.map(({ name }) => name).join(" v ") : title;
}

/** @param {Cup} cup */
function timing({ state, startsAt, endsAt, endedAt, entrantCount }) {
  if (state === "scheduled") return startsAt ? formatWhen(startsAt) : "not started";
  if (state === "running") return endsAt ? `until ${formatWhen(endsAt)}` : `${entrantCount} in`;
  return endedAt ? formatMoment(endedAt) : "";
}

/**
 * @param {ListedCup} cup
 * @returns {[text: string, tone: string]}
 */
function badge({ state, pace, duel, place, entered, roundsLeft, entrantCount, winners }) {
  if (state === "cancelled") return ["Cancelled", ""];
  if (duel && place)
    return winners.length !== 1 ? ["Tied", ""] : place === 1 ? ["Won", "brass"] : ["Lost", ""];
  if (place) return [`${ordinal(place)} of ${formatCount(entrantCount)}`, place <= 3 ? "brass" : ""];
  if (state === "finished") return ["Finished", ""];
  if (state === "running" && pace === "live") return ["Live", "hot"];
  if (state === "running" && entered)
    return roundsLeft ? [`${roundsLeft} to play`, "hot"] : ["Played", "good"];
  if (entered) return ["Entered", "good"];
  return [entrantCount > 0 ? `${entrantCount} in` : "New", ""];
}

/** @param {ListedCup} cup */
export function summarise(cup) {
  const length = !cup.duel && plural(cup.rounds.length, "round");
  const details = [kindOf(cup), timing(cup), length].filter(Boolean).join(" · ");
  return { key: cup.id, title: titleOf(cup), details, badge: badge(cup) };
}

/**
 * What stands under a racer's name on a cup's podium.
 * @param {Pick<Cup, "format">} cup
 * @param {Pick<CupStanding, "place" | "points" | "outAfter">} standing
 */
export function podiumCaption({ format }, { place, points, outAfter }) {
  if (format === "points") return plural(points, "point");
  if (place === 1) return "Champion";
  return outAfter ? `Out in R${outAfter}` : "Finalist";
}
