/** @import { Room } from "../net/types.js" */

import { findGame, roomName, seated } from "../text/describe.js";
import { capitalise, formatLimit } from "../text/format.js";

const FACES = 3;

/**
 * What the public list says of a room. The server filters on a room's settings and phase, so the labels come from
 * those too, and not from the race under way: a filter must never hide a room that bears its name.
 * @param {Room} room
 * @param {string | null} me
 */
export function summarise(room, me) {
  const racers = seated(room);
  const people = racers.filter(({ bot }) => !bot).length;
  const deal = room.dealCode ? "Named deal" : capitalise(room.difficulty);
  const limit = room.timeLimitS && formatLimit(room.timeLimitS);
  return {
    key: room.code,
    game: room.game,
    name: roomName(room),
    details: [findGame(room.game).name, deal, limit, stakesOf(room, people)].filter(Boolean).join(" · "),
    faces: racers.slice(0, FACES).map(({ playerId, name, bot }) => ({ playerId, name, bot })),
    seats: `${racers.length}/${room.seats}`,
    mine: racers.some(({ playerId }) => playerId === me),
    // A bot gives its seat up to a person.
    joinable: !room.locked && people < room.seats,
    state: stateOf(room),
  };
}

/**
 * @param {Room} room
 * @param {number} people
 */
function stakesOf({ rated, dealCode }, people) {
  if (!rated) return "Casual";
  if (dealCode) return "Rated after this deal";
  return people < 2 ? "Rated once two people race" : "Rated";
}

/** @param {Room} room */
function stateOf({ phase, autoStartAt }) {
  if (phase === "racing") return "Racing";
  return phase === "countdown" || autoStartAt ? "Starting" : "Waiting";
}
