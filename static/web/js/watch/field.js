/** @import { RoomSession } from "../net/session.js" */
/** @import { Race } from "../net/types.js" */
/** @import { Entrant, Placing } from "./standings.js" */
import { seated } from "../text/describe.js";
import { formatTime } from "../text/format.js";
import { amountOf, countOf } from "../text/tally.js";
import { displayName, racerColour } from "../ui/people.js";
import { startOf } from "./later-starts.js";

/**
 * The racers of a race, with the names and colours that they have in the room.
 * @param {RoomSession} session
 * @param {Race} race
 * @returns {Entrant[]}
 */
export function entrantsOf({ room }, race) {
  const { racers } = race;
  const members = room ? seated(room) : [];
  const online = new Set(members.filter((member) => member.online).map((member) => member.playerId));
  return racers.map((racer) => ({
    ...racer,
    name: displayName(racer, racers),
    colour: racerColour(racer.playerId, members),
    offline: !racer.bot && !online.has(racer.playerId),
    ...(racer.startDelayS && { startsAt: startOf(race, racer.playerId) }),
  }));
}

/**
 * How a racer stands, as a mood to style by, a few characters to show and a phrase to speak. A tight space
 * leaves out the unit.
 * @param {Placing} placing
 * @param {number} now
 * @param {string} game
 * @returns {{ mood: "cleared" | "out" | "offline" | "waiting" | "frozen" | "racing", short: string, unit?: string, spoken: string }}
 */
export function statusOf({ state, left, timeMs, frozenUntil, offline, startsAt }, now, game) {
  const rest = `${amountOf(game, left)} left`;
  if (state === "cleared") {
    const time = timeMs === null ? "" : formatTime(timeMs);
    return { mood: "cleared", short: time, spoken: `cleared ${time}` };
  }
  if (state === "resigned") return { mood: "out", short: "resigned", spoken: "resigned" };
  if (state === "timed_out") return { mood: "out", short: "time up", spoken: "out of time" };
  if (offline) return { mood: "offline", short: "offline", spoken: `offline, ${rest}` };
  const waitS = Math.ceil(((startsAt ?? now) - now) / 1000);
  if (waitS > 0) return { mood: "waiting", short: `in ${waitS} s`, spoken: "yet to start" };
  const frozenS = Math.ceil(((frozenUntil ?? 0) - now) / 1000);
  if (frozenS > 0) return { mood: "frozen", short: `${frozenS} s`, spoken: `frozen, ${rest}` };
  return { mood: "racing", short: String(countOf(game, left)), unit: " left", spoken: rest };
}
