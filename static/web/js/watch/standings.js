/** @import { Progress, Racer } from "../net/types.js" */

/**
 * @typedef {Racer & { offline: boolean, colour: number, ghost?: boolean, startsAt?: number }} Entrant Only a later
 *   start has `startsAt`.
 * @typedef {Entrant & Progress & { place: number }} Placing Equals share a place.
 */

export const DECK_SIZE = 52;

/** @type {Omit<Progress, "playerId">} */
const AT_THE_START = {
  left: DECK_SIZE,
  bestLeft: DECK_SIZE,
  state: "racing",
  timeMs: null,
  frozenUntil: null,
};

/**
 * The racers in the order that the race would end in now. Equals keep their previous order, so a
 * lane moves only when someone is really passed.
 * @param {Entrant[]} racers
 * @param {(playerId: string) => Partial<Progress> | undefined} progressOf
 * @param {Placing[]} [previous]
 * @returns {Placing[]}
 */
export function rank(racers, progressOf, previous = []) {
  const was = new Map(previous.map(({ playerId }, index) => [playerId, index]));
  const placings = racers
    .map((racer) => ({ ...AT_THE_START, ...progressOf(racer.playerId), ...racer, place: 0 }))
    .sort((a, b) => compare(a, b) || (was.get(a.playerId) ?? 0) - (was.get(b.playerId) ?? 0));
  placings.forEach((placing, index) => {
    const ahead = placings[index - 1];
    placing.place = ahead && compare(ahead, placing) === 0 ? ahead.place : index + 1;
  });
  return placings;
}

/** @type {(a: Placing, b: Placing) => number} */
const compare = (a, b) => a.bestLeft - b.bestLeft || timeOf(a) - timeOf(b);

/** A clear that has no time yet is the latest one. */
const timeOf = (/** @type {Placing} */ placing) => placing.timeMs ?? Number.MAX_SAFE_INTEGER;

/**
 * As many placings as there are lanes: the leaders, then one racer among their neighbours.
 * @param {Placing[]} placings
 * @param {number} lanes
 * @param {string} [playerId]
 */
export function inView(placings, lanes, playerId) {
  const index = placings.findIndex((placing) => placing.playerId === playerId);
  if (placings.length <= lanes || index < lanes - 1) return placings.slice(0, lanes);
  const leaders = Math.min(3, Math.floor(lanes / 2));
  const near = lanes - leaders;
  const from = Math.min(index - Math.floor(near / 2), placings.length - near);
  return [...placings.slice(0, leaders), ...placings.slice(from, from + near)];
}

/**
 * Moves those whose runs are over to the end, and changes nothing else.
 * @param {string[]} playerIds
 * @param {Placing[]} placings
 */
export function racingFirst(playerIds, placings) {
  const over = new Set(placings.filter(({ state }) => state !== "racing").map(({ playerId }) => playerId));
  return playerIds.toSorted((a, b) => Number(over.has(a)) - Number(over.has(b)));
}

/**
 * Who a racer has gone past, and who has gone past them, between two rankings. Pulling away from a
 * tie that one was already ahead in is neither, and nor is breaking the tie on the start line.
 * @param {Placing[]} before
 * @param {Placing[]} now
 * @param {string} playerId
 */
export function overtakes(before, now, playerId) {
  const moving = new Set(before.filter((p) => p.bestLeft < DECK_SIZE).map((p) => p.playerId));
  const aheadIn = (/** @type {Placing[]} */ placings) =>
    placings.slice(
      0,
      Math.max(
        0,
        placings.findIndex((p) => p.playerId === playerId),
      ),
    );
  /** @type {(some: Placing[], others: Placing[]) => Placing[]} */
  const without = (some, others) => some.filter((p) => !others.some((o) => o.playerId === p.playerId));
  return {
    passed: without(aheadIn(before), aheadIn(now)).filter((p) => moving.has(p.playerId)),
    passedBy: moving.has(playerId) ? without(aheadIn(now), aheadIn(before)) : [],
  };
}
