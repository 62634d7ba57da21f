/** @import { Room } from "../net/types.js" */
/** @import { Scene, Subject } from "./types.js" */

/** How long a race stays up after its end, so that the finish is seen. */
const FINISH_MS = 1500;
/** How long each scene between two races is shown. */
const TURN_MS = 10_000;

/**
 * What a screen should be showing. It follows from the server's state and clock alone, so a display that
 * reconnects or reloads carries on where it was, and two displays agree.
 * @param {Subject} subject
 * @param {number} now
 * @returns {Scene}
 */
export function sceneOf({ room, result, cup }, now) {
  if (cup?.state === "cancelled") return "closed";
  if (room?.race && room.phase !== "results") return "race";
  const endedAt = room?.race?.endsAt;
  if (room && endedAt) {
    const shownFor = now - endedAt - FINISH_MS;
    if (!result || shownFor < 0) return "race";
    if (!cup) return betweenRaces(room, shownFor);
    // The table has at least half of a short break.
    const half = ((room.autoStartAt ?? Number.POSITIVE_INFINITY) - endedAt - FINISH_MS) / 2;
    if (shownFor < Math.min(TURN_MS, half)) return "results";
  }
  if (!cup) return room ? "lobby" : "waiting";
  if (cup.state === "finished") return "podium";
  return cup.standings.some(({ rounds }) => rounds.some((points) => points !== null)) ? "table" : "lobby";
}

/**
 * An ordinary room can stay between races for any time, so its scenes take turns.
 * @param {Room} room
 * @param {number} shownFor
 * @returns {Scene}
 */
function betweenRaces({ series, autoStartAt }, shownFor) {
  /** @type {Scene[]} */
  const turns = ["results"];
  if (series.winnerId) turns.push("podium", "podium");
  else if (series.raceCount > 1) turns.push("table");
  turns.push("lobby");
  const turn = Math.floor(shownFor / TURN_MS);
  return autoStartAt && turn > 0 ? "lobby" : turns[turn % turns.length];
}
