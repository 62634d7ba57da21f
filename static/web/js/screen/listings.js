// What each list on the screen holds, as plain data.

/** @import { Person, Result } from "../net/types.js" */
/** @import { Placing } from "../watch/standings.js" */
/** @import { Line, Listing, ScreenCup, ScreenStanding, Subject } from "./types.js" */

import { isPlaced } from "../cups/summary.js";
import { isRemoved } from "../net/standings.js";
import { outcome } from "../results/verdict.js";
import { seriesRows } from "../room/series-rows.js";
import { seated } from "../text/describe.js";
import { displayName } from "../ui/people.js";
import { fit, MOST_LINES } from "./fit.js";

/** How many rounds there is room for beside a name, by the number of columns. */
const ROUNDS_SHOWN = [0, 10, 3, 0, 0];

/**
 * Those still racing, then those who cleared, then the rest. Each group stays in order of place.
 * @param {Placing[]} placings
 */
export function racingFirst(placings) {
  /** @param {Placing} placing */
  const group = ({ state }) => (state === "racing" ? 0 : state === "cleared" ? 1 : 2);
  return placings.toSorted((a, b) => group(a) - group(b));
}

/**
 * Who is waiting for the start. A cup's entrants are there too, whether or not they have come yet.
 * @param {Subject} subject
 * @returns {(Person & { ready: boolean, away: boolean })[]}
 */
export function peopleOf({ room, cup }) {
  const here = (room ? seated(room) : []).map(({ playerId, name, bot, ready, online }) => ({
    playerId,
    name,
    bot,
    ready: ready && !cup,
    away: !online,
  }));
  const expected = (cup?.standings ?? [])
    .filter(
      ({ player, disqualified }) => !disqualified && !here.some(({ playerId }) => playerId === player.id),
    )
    .map(({ player }) => ({ playerId: player.id, name: player.name, ready: false, away: room !== null }));
  return named([...here, ...expected].slice(0, MOST_LINES));
}

/**
 * @param {Result} result
 * @param {Subject} subject
 * @returns {Listing}
 */
export function resultListing({ standings, game }, { room, cup }) {
  const out = cup?.standings.filter(({ outAfter }) => outAfter === room?.cup?.round) ?? [];
  /** @param {string} playerId */
  const isOut = (playerId) => out.some(({ player }) => player.id === playerId);
  const lines = standings.map((run) => ({
    playerId: run.playerId,
    name: run.name,
    bot: run.bot,
    place: run.place,
    value: isRemoved(run) ? "Removed" : outcome(run, game),
    note: isOut(run.playerId) ? "Out" : "",
    dim: cup?.format === "knockout" ? isOut(run.playerId) : run.timeMs === null,
  }));
  return { label: "Results", columns: [], unit: "Time", lines: named(lines), more: 0 };
}

/**
 * The cup's table, or else the series'.
 * @param {Subject} subject
 * @returns {Listing}
 */
export function tableListing({ room, cup }) {
  if (cup) return cupListing(cup);
  const rows = room ? seriesRows(room) : [];
  const lines = rows.slice(0, MOST_LINES).map(({ playerId, name, bot, place, points, racesWon }) => ({
    playerId,
    name,
    bot,
    place,
    cells: [racesWon],
    value: String(points ?? racesWon),
  }));
  const columns = fit(lines.length).columns <= 2 ? ["Wins"] : [];
  return { label: "Series", columns, unit: "Points", lines, more: rows.length - lines.length };
}

/**
 * @param {ScreenCup} cup
 * @returns {Listing}
 */
function cupListing({ standings, games, entrantCount }) {
  const most = games.length > 1 ? ROUNDS_SHOWN[fit(standings.length).columns] : 0;
  const raced = 1 + games.findLastIndex((_, i) => standings.some((row) => row.rounds[i] !== null));
  const from = Math.max(0, raced - most);
  const lines = standings.map((row) => ({
    playerId: row.player.id,
    name: row.player.name,
    place: row.place,
    unplaced: !isPlaced(row),
    cells: row.rounds.slice(from, from + most),
    value: String(row.points),
    note: noteOn(row),
    dim: row.disqualified || row.outAfter !== null,
  }));
  const columns = games.slice(from, from + most).map((_, i) => `R${from + i + 1}`);
  return { label: "Table", columns, unit: "Points", lines: named(lines), more: entrantCount - lines.length };
}

/** @param {ScreenStanding} standing */
function noteOn({ disqualified, outAfter, team }) {
  if (disqualified) return "Disqualified";
  return outAfter === null ? (team ?? "") : "Out";
}

/**
 * Tells namesakes apart.
 * @template {Person} P
 * @param {P[]} people
 */
function named(people) {
  return people.map((person) => ({ ...person, name: displayName(person, people) }));
}
