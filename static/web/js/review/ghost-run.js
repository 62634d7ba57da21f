/** @import { Ghost } from "../net/types.js" */
/** @import { OpenRecord, Reviewed, ReviewedStanding, RunReview } from "./types.js" */
import { api } from "../net/api.js";
import { placed } from "../results/places.js";
import { GHOST_ID } from "../table/ghost.js";

/**
 * A ghost's own race, or null once its moves are no longer kept.
 * @param {Ghost} ghost
 * @returns {Promise<Reviewed | null>}
 */
export async function loadGhostRace({ raceId }) {
  /** @type {OpenRecord} */
  const record = await api("GET", `/races/${raceId}`);
  if (!record.runs) return null;
  /** @type {{ runs: RunReview[] }} */
  const { runs } = await api("GET", `/races/${raceId}/review`);
  return { record, reviews: runs };
}

/**
 * A ghost race as its racer saw it: with the ghost as a second racer, placed by its result.
 * @param {Reviewed} race
 * @param {Reviewed} past the ghost's own race
 * @returns {Reviewed}
 */
export function withGhost(race, past) {
  const { record, reviews } = race;
  /** @type {<T extends { playerId: string }>(all: T[]) => T[]} */
  const ghostOf = (all) =>
    all
      .filter((each) => each.playerId === record.ghost?.playerId)
      .map((own) => ({ ...own, playerId: GHOST_ID }));
  const [standing] = ghostOf(past.record.standings);
  if (!standing || !record.ghost) return race;

  const { raceId, durationMs } = past.record;
  /** @type {ReviewedStanding} */
  const ghost = {
    ...standing,
    name: `${standing.name}’s ghost`,
    unranked: null,
    ghost: { raceId, playerId: record.ghost.playerId, name: standing.name, lastedMs: durationMs },
  };
  const standings = placed([ghost, ...record.standings]);
  return {
    record: { ...record, standings, runs: [...record.runs, ...ghostOf(past.record.runs)] },
    reviews: [...reviews, ...ghostOf(past.reviews)],
  };
}
