/** @import { Difficulty, Game, Mode, Room, RoomCup } from "../net/types.js" */

import { knownGames } from "../net/api.js";
import { isSolo } from "../net/traits.js";
import { capitalise } from "./format.js";

/** @type {[string, string][]} */
export const DIFFICULTIES = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

/** @type {Record<Mode, string>} */
export const MODE_NAMES = {
  race: "Race",
  solo: "Solo",
  daily: "Daily deal",
  ghost: "Ghost race",
  practice: "Practice",
  cup: "Cup round",
};

/**
 * @param {string} id
 * @returns {Game} A stand-in, if the server has gained a game since the list was loaded.
 */
export function findGame(id) {
  return knownGames.find((game) => game.id === id) ?? /** @type {Game} */ ({ id, name: id, summary: "" });
}

/** @param {Game[]} games */
export const mainGames = (games) => games.filter(({ main }) => main);

/** @param {Game[]} games */
export const relatedGames = (games) => games.filter(({ main }) => !main);

/** @param {Room} room */
export function roomName({ title, ownerName, members, hostId, code, mode, cup }) {
  if (cup) return cup.title;
  if (isSolo(mode)) return MODE_NAMES[mode];
  const name = ownerName ?? members.find(({ playerId }) => playerId === hostId)?.name;
  return title || (name ? `${name}’s room` : `Room ${code}`.trim());
}

/**
 * "Round 2 of 3".
 * @param {RoomCup} cup
 * @param {number} [round] The latest to begin, unless given.
 */
export const roundName = (cup, round = cup.round) => `Round ${round} of ${cup.rounds}`;

/** @param {Room} room */
export function seated(room) {
  return room.members.filter(({ role }) => role === "racer");
}

/** @param {Room} room */
export function isRunning({ phase }) {
  return phase === "countdown" || phase === "racing";
}

/** @param {Difficulty | null} difficulty A race's, which a named deal lacks unless it is proved winnable. */
export function dealName(difficulty) {
  return difficulty ? capitalise(difficulty) : "Ungraded deal";
}

/**
 * The deal and the stakes of the race under way, or else of the next. A room's `rated` is only its wish: a race is
 * rated if it also has two people and a deal that the server picked.
 * @param {Room} room
 */
export function raceTerms(room) {
  const race = isRunning(room) ? room.race : null;
  const alone = (race?.racers ?? seated(room)).filter(({ bot }) => !bot).length < 2;
  const wished = room.rated && !room.dealCode;
  const rated = race ? race.rated : wished && !alone;
  return {
    deal: race ? dealName(race.difficulty) : room.dealCode ? "Named deal" : capitalise(room.difficulty),
    stakes: rated ? "Rated" : wished && alone ? "Casual until two people race" : "Casual",
  };
}
