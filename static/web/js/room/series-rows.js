/** @import { Room, SeriesStanding, Tally } from "../net/types.js" */
import { displayName } from "../ui/people.js";

/**
 * A series' table, best first. `share` is how far each has got: towards the target if there is one, or else against the leader.
 * @param {Room} room
 */
export function seriesRows({ series, members, firstTo }) {
  // A node of an earlier release knows only of wins, and so does a series that began on one.
  /** @type {(Partial<SeriesStanding> & Tally)[]} */
  const entries = series.standings?.length ? series.standings : series.tallies;
  const company = [...members, ...entries];
  const most = Math.max(1, ...entries.map(({ points, racesWon }) => points ?? racesWon));
  return entries.map(({ playerId, name, bot, place, points, racesWon }, index) => ({
    key: playerId,
    playerId,
    name: displayName({ playerId, name }, company),
    bot,
    place: place ?? index + 1,
    points,
    racesWon,
    share: firstTo > 0 ? racesWon / firstTo : (points ?? racesWon) / most,
    champion: playerId === series.winnerId,
  }));
}
