/** @import { Child } from "../dom.js" */
/** @import { Rating, Standing } from "../types.js" */
import { h } from "../dom.js";
import { formatChange, formatCount, formatTime } from "../format.js";
import { icon } from "../icons.js";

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
 * @returns {[result: Figure, moves: Figure, score: Figure]}
 */
export function runFigures({ timeMs, bestLeft, moves, score }) {
  return [
    timeMs === null ? ["Pairs left", Math.ceil(bestLeft / 2)] : ["Time", formatTime(timeMs)],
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
export function unrankedNote({ unranked }) {
  return unranked && h("p", { class: "note" }, icon("info"), unranked.message);
}
