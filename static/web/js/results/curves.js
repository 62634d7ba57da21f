/** @import { RaceRecord, Run } from "../net/types.js" */

export const DECK = 52;
const TICK_STEPS_S = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 10_800, 21_600];
const DAY_S = 86_400;

/** @typedef {[atMs: number, cleared: number]} Point */

/**
 * The cards that a racer had cleared after each action. An undo or a restart makes it fall.
 * @param {Run | undefined} run
 * @param {number | null} openUntilMs The end of the race, for a run that lasted until then.
 * @param {number} [startMs] A later start.
 * @returns {Point[]}
 */
export function curve(run, openUntilMs, startMs = 0) {
  /** @type {Point[]} */
  const points = [[startMs, 0]];
  let cleared = 0;
  for (const { atMs, left } of run?.moves ?? []) {
    cleared = DECK - left;
    points.push([atMs, cleared]);
  }
  if (openUntilMs !== null) points.push([openUntilMs, cleared]);
  return points;
}

/**
 * Every racer's curve, in the order of the standings.
 * @param {RaceRecord} record
 */
export function curves({ standings, runs, durationMs }) {
  return standings.map((standing) => {
    const run = runs?.find(({ playerId }) => playerId === standing.playerId);
    const finished = standing.state === "cleared" || standing.state === "resigned";
    const startMs = Math.min(
      1000 * (standing.startDelayS ?? 0),
      durationMs,
      run?.moves[0]?.atMs ?? durationMs,
    );
    return { standing, points: curve(run, finished ? null : durationMs, startMs) };
  });
}

/**
 * Round times to label an axis with, from zero.
 * @param {number} spanMs
 * @param {number} most How many steps there is room for.
 */
export function timeTicks(spanMs, most) {
  const least = spanMs / 1000 / most;
  const step = 1000 * (TICK_STEPS_S.find((seconds) => seconds >= least) ?? Math.ceil(least / DAY_S) * DAY_S);
  return Array.from({ length: Math.floor(spanMs / step) + 1 }, (_, i) => i * step);
}
