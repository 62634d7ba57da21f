/** @import { RaceRecord, Result } from "../net/types.js" */
import { api } from "../net/api.js";
import { nextMidnight } from "../text/dates.js";

/** A ghost can be the ghost of a ghost race. This is how far back its deal is followed. */
const MOST_STEPS = 4;

/**
 * Whether a race was run on today's daily deal, which nobody else may see or be challenged to. Only the attempt
 * itself names its day, so a ghost race is followed back to it. A race that cannot be fetched is taken as open.
 * @param {Result} result
 * @param {number} now
 */
export async function isClosedToOthers(result, now) {
  /** @type {Result | RaceRecord | null} */
  let race = result;
  for (let step = 0; race?.ghost && step < MOST_STEPS; step++) {
    race = await api("GET", `/races/${race.ghost.raceId}`).catch(() => null);
  }
  return race?.day ? now < nextMidnight(race.day) : false;
}
