/** @import { Stats } from "./types.js" */
import { formatCount, formatTime, plural } from "../text/format.js";

const NONE = "–";
const STEPS = [5, 10, 25, 50, 100, 250, 500];
const MOST_STEPS = 3;

/**
 * The eight statistics, as a label and a value each. The protocol's "wins" are cleared deals, in whatever place.
 * @param {Stats} stats
 * @returns {[string, string][]}
 */
export function statistics(stats) {
  /** @type {(value: number | null, format: (value: number) => string) => string} */
  const known = (value, format) => (value === null || stats.played === 0 ? NONE : format(value));
  return [
    ["Played", formatCount(stats.played)],
    ["Clears", formatCount(stats.wins)],
    ["Clear rate", known(stats.winRate, (rate) => `${Math.round(rate * 100)}%`)],
    ["Fastest clear", known(stats.fastestMs, formatTime)],
    ["Fewest moves", known(stats.fewestMoves, formatCount)],
    ["Best score", known(stats.bestScore, formatCount)],
    ["Current streak", plural(stats.currentStreak, "day")],
    ["Best streak", plural(stats.bestStreak, "day")],
  ];
}

/**
 * A few round ratings, lowest first, that enclose all of the given ones.
 * @param {number[]} values
 */
export function ratingTicks(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  /** @param {number} step */
  const steps = (step) => Math.max(1, Math.ceil(high / step) - Math.floor(low / step));
  const step = STEPS.find((each) => steps(each) <= MOST_STEPS) ?? 1000;
  return Array.from({ length: steps(step) + 1 }, (_, i) => (Math.floor(low / step) + i) * step);
}
