/** @import { Race } from "../net/types.js" */
import { formatLimit } from "../text/format.js";
import { displayName } from "../ui/people.js";

/**
 * When a racer gets their cards.
 * @param {Pick<Race, "startsAt" | "racers">} race
 * @param {string | null} playerId
 */
export function startOf({ startsAt, racers }, playerId) {
  return startsAt + 1000 * (racers.find((racer) => racer.playerId === playerId)?.startDelayS ?? 0);
}

/**
 * Who starts later, as one person should hear it. It is empty if nobody does.
 * @param {Pick<Race, "racers">} race
 * @param {string | null} me
 */
export function describeStarts({ racers }, me) {
  const later = racers.filter(({ startDelayS }) => startDelayS);
  const mine = later.find(({ playerId }) => playerId === me);
  const [first] = later;
  if (mine)
    return `You start ${formatLimit(mine.startDelayS ?? 0)} into the race. First to clear still wins.`;
  if (later.length > 1) return `${later.length} racers start later.`;
  return first ? `${displayName(first, racers)} starts ${formatLimit(first.startDelayS ?? 0)} later.` : "";
}
