/** @import { RoomSession } from "../net/session.js" */
/** @import { EarlierRun, LoggedMove, Race, RaceRecord, Room } from "../net/types.js" */
/** @import { Entrant, Placing } from "../watch/standings.js" */
/** @import { Run } from "./run.js" */
import { api } from "../net/api.js";
import { entrantsOf } from "../watch/field.js";
import { rank } from "../watch/standings.js";
import { GHOST_ID, ghostAt } from "./ghost.js";

/**
 * Those who have already played an any-time round. The attempt goes on without them if they cannot be fetched.
 * @param {Room} room
 * @returns {Promise<EarlierRun[]>}
 */
export async function loadEarlier({ mode, code }) {
  const answer = mode === "cup" ? await api("GET", `/rooms/${code}/earlier`).catch(() => null) : null;
  return answer?.runs ?? [];
}

/** Everyone in a racer's race, in order: the racer, the people and bots, and any runs from the past, as ghosts. */
export class Rivals {
  /** @type {Placing[]} */
  placings = [];

  /** @type {Entrant[]} */
  #entrants = [];
  /** @type {LoggedMove[] | null} */
  #ghostMoves = null;
  #session;
  #race;
  #earlier;

  /**
   * @param {RoomSession} session
   * @param {Race} race
   * @param {EarlierRun[]} earlier
   */
  constructor(session, race, earlier) {
    this.#earlier = earlier;
    this.hasGhosts = Boolean(race.ghost) || earlier.length > 0;
    this.#session = session;
    this.#race = race;
    this.follow(race);
    // Until its moves come, or if they never do, the ghost keeps an even pace.
    this.#loadGhost().catch(() => {});
  }

  /** @param {Race} race as the room now describes it */
  follow(race) {
    this.#entrants = entrantsOf(this.#session, race);
    const ghosts = race.ghost ? [{ playerId: GHOST_ID, name: race.ghost.name }] : this.#earlier;
    for (const { playerId, name } of ghosts)
      this.#entrants.push({ playerId, name, bot: false, ghost: true, offline: false, colour: 0 });
  }

  /**
   * Ranks them afresh. My own progress comes from the run, so that my lane moves with my cards.
   * @param {Run | null} run
   */
  rank(run) {
    const session = this.#session;
    const { ghost, startsAt } = this.#race;
    this.placings = rank(
      this.#entrants,
      (playerId) => {
        if (ghost && playerId === GHOST_ID) return ghostAt(ghost, this.#ghostMoves, session.now() - startsAt);
        const earlier = this.#earlier.find((other) => other.playerId === playerId);
        if (earlier) return ghostAt(earlier, earlier.progress, session.now() - startsAt);
        const known = session.progress.get(playerId);
        if (playerId !== session.me || !run) return known;
        const { left, state, frozenUntil, bestLeft } = run;
        return {
          ...known,
          left,
          state,
          frozenUntil,
          bestLeft: Math.min(bestLeft, known?.bestLeft ?? bestLeft),
        };
      },
      this.placings,
    );
  }

  async #loadGhost() {
    const { ghost } = this.#race;
    if (!ghost) return;
    /** @type {RaceRecord} */
    const { runs } = await api("GET", `/races/${ghost.raceId}`);
    this.#ghostMoves = runs?.find(({ playerId }) => playerId === ghost.playerId)?.moves ?? null;
  }
}
