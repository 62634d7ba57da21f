/** @import { Recording } from "./recording.js" */

/**
 * @typedef {object} Split
 * @property {number} stretch counted from 1
 * @property {number} ms
 * @property {number} fromMs when the racer set out on this stretch
 */

/**
 * How long a racer took over each stretch of the deal, dead ends included. For a run that did not clear, the last
 * is the time spent on the stretch that was never finished.
 * @param {Recording} run
 * @param {number} [cards] in a stretch
 * @returns {Split[]}
 */
export function splits(run, cards = 2) {
  const times = run.milestones(cards).map(({ atMs }) => atMs);
  if (run.standing.state !== "cleared") times.push(run.endMs);
  return times.map((atMs, i) => ({
    stretch: i + 1,
    ms: atMs - (times[i - 1] ?? 0),
    fromMs: times[i - 1] ?? 0,
  }));
}

/**
 * The time that a leader gained on a rival in each stretch, as far as the rival got.
 * @param {Recording} leader
 * @param {Recording} rival
 * @param {number} [cards] in a stretch
 * @returns {Split[]} with the rival's times in `fromMs`
 */
export function gains(leader, rival, cards = 2) {
  const led = splits(leader, cards);
  const reached = rival.milestones(cards).length;
  return splits(rival, cards)
    .slice(0, leader.milestones(cards).length)
    .map((split, i) => ({ ...split, ms: split.ms - led[i].ms }))
    .filter(({ stretch, ms }) => stretch <= reached || ms > 0);
}
