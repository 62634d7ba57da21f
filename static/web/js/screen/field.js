/** @import { RoomSession } from "../net/session.js" */
/** @import { Race } from "../net/types.js" */
/** @import { Placing } from "../watch/standings.js" */

import { entrantsOf } from "../watch/field.js";
import { createRaceClock } from "../watch/race-clock.js";
import { rank } from "../watch/standings.js";

/**
 * One race's places and its clock, which stops at the end.
 * @param {RoomSession} session
 * @param {Race} race
 */
export function followField(session, race) {
  const clock = createRaceClock(race);
  let entrants = entrantsOf(session, race);
  /** @type {Placing[]} */
  let placings = [];

  return {
    clock: clock.element,

    /** Takes up what the room now says of the race: names, who is offline, and an earlier end. */
    update() {
      const latest = session.room?.race;
      if (latest?.id !== race.id) return;
      entrants = entrantsOf(session, latest);
      clock.endBy(latest.endsAt);
    },

    /** @param {number} now */
    tick(now) {
      placings = rank(entrants, (playerId) => session.progress.get(playerId), placings);
      clock.element.hidden = now < race.startsAt || session.result !== null;
      clock.update(placings, now);
      return placings;
    },
  };
}
