/** @import { RoomSession } from "../net/session.js" */
/** @import { Ending, Result, Room } from "../net/types.js" */
import { isSolo } from "../net/traits.js";
import { isRunning } from "../text/describe.js";

/** @typedef {"loading" | "lobby" | "table" | "watch" | "results" | "waiting" | Ending} Stage */

/**
 * What a room's page should be showing.
 * @param {Pick<RoomSession, "status" | "room" | "result" | "me" | "watching">} session
 * @returns {Stage | null} Null between a race's end and its result, when whatever is showing should stay.
 */
export function stageOf({ status, room, result, me, watching }) {
  if (status === "kicked" || status === "gone" || status === "left" || status === "forbidden") return status;
  const racer = !watching && room?.race?.racers.some(({ playerId }) => playerId === me);
  // The table has its own way of saying that play has moved.
  if (room && isRunning(room) && racer) return "table";
  if (status === "moved") return "moved";
  if (!room) return "loading";
  if (isRunning(room)) return "watch";
  if (isSolo(room.mode)) {
    if (room.phase === "results") return result ? "results" : null;
    // A game for one has no lobby: it starts as its player connects.
    return room.hostId === me && !watching ? "loading" : "waiting";
  }
  if (room.phase === "lobby") return "lobby";
  if (!racer && !watching) return "lobby";
  if (!result) return null;
  return wasCalledOff(room, result) ? "lobby" : "results";
}

/**
 * Whether a race in a public room counted for nothing, its only person having switched to a rival or gone.
 * @param {Room | null} room
 * @param {Result} result
 */
export function wasCalledOff(room, result) {
  const people = room?.public ? result.standings.filter(({ bot }) => !bot) : [];
  return people.length === 1 && people[0].absent === true;
}
