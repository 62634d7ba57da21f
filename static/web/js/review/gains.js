/** @import { Recording } from "./recording.js" */

/**
 * @typedef {object} Split
 * @property {number} pair counted from 1
 * @property {number} ms
 * @property {number} fromMs when the racer set out for this pair
 */

/**
 * How long a racer took over each pair, dead ends included. For a run that did not clear, the last
 * is the time spent on the pair that never came.
 * @param {Recording} run
 * @returns {Split[]}
 */
export function splits(run) {
  const times = run.milestones.map(({ atMs }) => atMs);
  if (run.standing.state !== "cleared") times.push(run.endMs);
  return times.map((atMs, i) => ({ pair: i + 1, ms: atMs - (times[i - 1] ?? 0), fromMs: times[i - 1] ?? 0 }));
}

/**
 * The time that a leader gained on a rival at each pair, as far as the rival got.
 * @param {Recording} leader
 * @param {Recording} rival
 * @returns {Split[]} with the rival's times in `fromMs`
 */
export function gains(leader, rival) {
  const led = splits(leader);
  return splits(rival)
    .slice(0, leader.milestones.length)
    .map((split, i) => ({ ...split, ms: split.ms - led[i].ms }))
    .filter(({ pair, ms }) => pair <= rival.milestones.length || ms > 0);
}
