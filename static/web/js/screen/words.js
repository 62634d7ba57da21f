/** @import { Placing } from "../watch/standings.js" */
/** @import { Scene, Subject } from "./types.js" */

import { findGame, roomName, seated } from "../text/describe.js";
import { capitalise, formatCount, formatTime, plural } from "../text/format.js";

/** @param {Subject} subject */
export function titleOf({ room, cup }) {
  return cup?.title ?? (room ? roomName(room) : "The big screen");
}

/**
 * What the invite lets a newcomer do.
 * @param {Subject} subject
 */
export const inviteVerb = ({ cup }) => (cup && !cup.entriesOpen ? "watch" : "join");

/**
 * Where the evening has got to, for under the title.
 * @param {Subject} subject
 * @param {Scene} scene
 */
export function stageOf({ room, cup }, scene) {
  const race = (scene === "race" || scene === "results") && room?.race;
  const deal = race ? [findGame(race.game).name, race.difficulty && capitalise(race.difficulty)] : [];
  if (cup) {
    const count = cup.games.length;
    const kind = cup.format === "knockout" ? "Knockout" : cup.pace === "anytime" && "Any time";
    if (race) return phrases(kind, `Round ${room.cup?.round} of ${count}`, ...deal);
    if (scene === "podium") return phrases(kind, "Final table");
    const done = scene === "table" && room?.cup?.round;
    return phrases(
      kind,
      done ? `After round ${done} of ${count}` : plural(count, "round"),
      !done && cup.entrantCount > 0 && `${formatCount(cup.entrantCount)} entered`,
    );
  }
  if (!room) return "";
  const { raceCount, winnerId } = room.series;
  const target = room.firstTo > 0 && `First to ${room.firstTo}`;
  const next = winnerId ? 1 : raceCount + 1;
  if (race)
    return phrases(`Race ${room.phase === "results" ? Math.max(1, raceCount) : next}`, ...deal, target);
  return phrases(scene === "lobby" ? `Before race ${next}` : `After ${plural(raceCount, "race")}`, target);
}

/**
 * What comes next, and when if that is known.
 * @param {Subject} subject
 * @returns {{ lead: string, game: string | null, wait: string, at: number | null }}
 */
export function nextOf({ room, cup }) {
  if (cup?.pace === "anytime") {
    const game = new Set(cup.games).size === 1 ? cup.games[0] : null;
    const open = cup.state === "running";
    const lead = `${plural(cup.games.length, "deal")}, one attempt each`;
    return { lead, game, wait: open ? "Closes in" : "Opens in", at: open ? cup.endsAt : cup.startsAt };
  }
  const game = room?.game ?? null;
  const at = room?.autoStartAt ?? null;
  const round = room?.cup?.nextRound;
  const lead = cup && round ? `Round ${round} of ${cup.games.length}` : "Next";
  if (at) return { lead, game, wait: "Starts in", at };
  if (cup && !round) return { lead, game, wait: "Counting the round…", at };
  if (cup) return { lead, game, wait: "The organiser starts it", at };
  if (room?.hostStarts) return { lead, game, wait: "The host starts it", at };
  const people = room ? seated(room).filter(({ bot }) => !bot) : [];
  const ready = people.filter((person) => person.ready).length;
  return {
    lead,
    game,
    wait: people.length > 1 ? `${ready} of ${people.length} ready` : "Waiting for racers",
    at,
  };
}

/**
 * How a race stands, since its winner has left the top of the track.
 * @param {Placing[]} placings In order of place.
 */
export function newsOf(placings) {
  const [leader] = placings;
  const racing = placings.filter(({ state }) => state === "racing").length;
  if (!leader || racing === placings.length) return "";
  const won = leader.timeMs !== null && `${leader.name} won in ${formatTime(leader.timeMs)}`;
  return phrases(won, racing > 0 && `${racing} still racing`);
}

/** @param {...(string | false | null)} parts */
const phrases = (...parts) => parts.filter(Boolean).join(" · ");
