/** @typedef {{ bestLeft: number, timeMs: number | null }} Outcome */

/**
 * Runs from different races in one finishing order: by cards left, then by time. Equals share a place, and keep the
 * order they were given in.
 * @template {Outcome} T
 * @param {T[]} runs
 * @returns {(T & { place: number })[]}
 */
export function placed(runs) {
  const sorted = [...runs].sort(compare);
  return sorted.map((run) => ({ ...run, place: sorted.findIndex((other) => compare(other, run) === 0) + 1 }));
}

/** @type {(a: Outcome, b: Outcome) => number} */
const compare = (a, b) => a.bestLeft - b.bestLeft || (a.timeMs ?? 0) - (b.timeMs ?? 0);

/**
 * Those in each of the first three places. A place that a tie has used up is left out.
 * @template {{ place: number }} T
 * @param {T[]} standings
 */
export function podiumSteps(standings) {
  return [1, 2, 3]
    .map((step) => standings.filter(({ place }) => place === step))
    .filter((sharers) => sharers.length > 0);
}
