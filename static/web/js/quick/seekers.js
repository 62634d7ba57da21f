/** @import { Activity, Seeker } from "../net/types.js" */

/** One person who keeps racing bots is worth one alert in this long. */
const SAME_PERSON_MS = 10 * 60_000;
/** A busy site is worth one alert in this long. */
const BETWEEN_ALERTS_MS = 60_000;

/** Decides which of the people who want a race are news. */
export class SeekerNews {
  /** @type {Map<string, number>} When each player was last announced. */
  #announced = new Map();
  #lastAlertAt = Number.NEGATIVE_INFINITY;

  /**
   * Returns someone to announce now, and remembers that they were.
   * @param {Seeker[]} seekers
   * @param {number} now
   */
  next(seekers, now) {
    for (const [id, at] of this.#announced) if (now - at >= SAME_PERSON_MS) this.#announced.delete(id);
    const fresh = seekers.find(({ playerId }) => !this.#announced.has(playerId));
    if (!fresh || now - this.#lastAlertAt < BETWEEN_ALERTS_MS) return null;
    for (const { playerId, roomCode } of seekers)
      if (roomCode === fresh.roomCode) this.#announced.set(playerId, now);
    this.#lastAlertAt = now;
    return fresh;
  }
}

/**
 * Who is waiting, apart from me.
 * @param {Pick<Activity, "waiting" | "seekers">} activity `seekers` may be only the first few.
 * @param {string | null} me
 */
export function othersWaiting({ waiting, seekers }, me) {
  const others = seekers.filter(({ playerId }) => playerId !== me);
  return { waiting: waiting - (seekers.length - others.length), seekers: others };
}

/**
 * The seekers in other rooms than mine.
 * @param {Seeker[]} seekers
 * @param {string | undefined} myRoom
 * @param {(string | null)[]} unwanted The ids of players to leave out.
 */
export function strangersAmong(seekers, myRoom, unwanted) {
  return seekers.filter(({ playerId, roomCode }) => roomCode !== myRoom && !unwanted.includes(playerId));
}
