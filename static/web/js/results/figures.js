/** @import { Child } from "../ui/dom.js" */
/** @import { Rating, Standing } from "../net/types.js" */

import { capitalise, formatChange, formatCount, formatTime } from "../text/format.js";
import { countOf, unitOf } from "../text/tally.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @typedef {[label: string, value: Child]} Figure */

/**
 * A row of labelled numbers. It needs figures.css.
 * @param {Figure[]} all
 */
export function figures(all) {
  return h(
    "dl",
    { class: "stats" },
    all.map(([label, value]) => h("div", null, h("dt", null, label), h("dd", null, value))),
  );
}

/**
 * @param {Standing} run
 * @param {string} game
 * @returns {[result: Figure, moves: Figure, score: Figure]}
 */
export function runFigures({ timeMs, bestLeft, moves, score }, game) {
  return [
    timeMs === null
      ? [`${capitalise(unitOf(game))}s left`, countOf(game, bestLeft)]
      : ["Time", formatTime(timeMs)],
    ["Moves", moves],
    ["Score", formatCount(score)],
  ];
}

/** @param {Rating} rating */
export function ratingChange({ change }) {
  return h(
    "span",
    { class: "rating-change", "data-sign": Math.sign(Math.round(change)) },
    formatChange(change),
  );
}

/** @param {Standing} run */
export function uncountedNote({ uncounted }) {
  return uncounted && h("p", { class: "note" }, icon("info"), uncounted.message);
}

/** @param {Standing} run */
export function unrankedNote({ unranked }) {
  return unranked && h("p", { class: "note" }, icon("info"), unranked.message);
}
