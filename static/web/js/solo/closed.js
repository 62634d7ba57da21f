/** @import { RaceRecord, Result } from "../net/types.js" */
import { api } from "../net/api.js";
import { nextMidnight } from "../text/dates.js";

/** A ghost can be the ghost of a ghost race. This is how far back its deal is followed. */
const MOST_STEPS = 4;
/** How long after midnight an attempt can still be running: its countdown and its time limit. */
const LAST_ATTEMPT_MS = 3000 + 30 * 60_000;

/**
 * Whether a race was run on a daily deal still in play, which nobody else may see or be challenged to. Only the attempt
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
  return race?.day ? now < nextMidnight(race.day) + LAST_ATTEMPT_MS : false;
}
