// What leaving a room costs, and when going to another page counts as leaving.
/** @import { RoomSession } from "../net/session.js" */
/** @import { Room } from "../net/types.js" */

import { isSolo } from "../net/traits.js";
import { isRunning } from "../text/describe.js";

/** @typedef {Pick<RoomSession, "room" | "me" | "progress" | "result" | "now">} Seat */

/** @param {Pick<RoomSession, "status">} session */
export function hasEnded({ status }) {
  return status !== "connecting" && status !== "open" && status !== "reconnecting";
}

/**
 * Whether the room's latest race has gone on without my seeing its cards.
 * @param {Pick<Seat, "room" | "me" | "result">} session
 */
export function hasMissed({ room, me, result }) {
  if (me && room?.race?.missedBy?.includes(me)) return true;
  return Boolean(result?.standings.some(({ playerId, absent }) => absent && playerId === me));
}

/**
 * Whether I have a run to finish in the room's race, its countdown included.
 * @param {Seat} session
 * @param {Room | null} [room]
 */
export function hasRun(session, room = session.room) {
  const { me, progress } = session;
  if (!me || !room || !isRunning(room) || !room.race?.racers.some(({ playerId }) => playerId === me))
    return false;
  return !room.race.missedBy?.includes(me) && (progress.get(me)?.state ?? "racing") === "racing";
}

/**
 * What to ask before leaving, or null if nothing is lost by it.
 * @param {Seat} session
 * @param {Room | null} [room] The latest word of it, which can be from before the session opened.
 */
export function leavingQuestion(session, room = session.room) {
  const member = room?.members.find(({ playerId }) => playerId === session.me);
  if (!room || !member) return null;
  // Its owner is always let in, and the last person to leave unlocks it.
  const staysLocked =
    room.locked &&
    room.ownerId !== member.playerId &&
    room.members.some((other) => other !== member && !other.bot);
  const lockedOut = staysLocked && "The room is locked, so you could only watch until the host unlocks it.";
  if (room.race && hasRun(session, room) && session.now() >= room.race.startsAt) {
    const body = ["Leaving resigns your run.", lockedOut].filter(Boolean).join(" ");
    return { title: "Leave this race?", body, confirm: "Resign and leave", cancel: "Stay" };
  }
  if (room.cup?.nextRound && member.role === "racer") {
    const body =
      "You stay entered, but a round that you miss scores nothing, and puts you out of a knockout.";
    return { title: "Leave the cup’s room?", body, confirm: "Leave", cancel: "Stay" };
  }
  return lockedOut ? { title: "Leave this room?", body: lockedOut, confirm: "Leave", cancel: "Stay" } : null;
}

/**
 * What becomes of a session as its page goes: it is held in the bar, it leaves the room, or it just closes.
 * @param {Seat & Pick<RoomSession, "status" | "watching" | "member">} session
 * @param {Room} room As for `leavingQuestion`.
 * @param {{ back: boolean, warmUp: boolean }} how `back` is the browser's Back.
 * @returns {"hold" | "leave" | "close"}
 */
export function partingWith(session, room, { back, warmUp }) {
  const inAudience = session.room && !session.member;
  if (hasEnded(session) || session.watching || inAudience || isSolo(room.mode)) return "close";
  if (warmUp) return "leave";
  const backOut = back && room.public && room.ownerId !== session.me && !leavingQuestion(session, room);
  return backOut ? "leave" : "hold";
}
