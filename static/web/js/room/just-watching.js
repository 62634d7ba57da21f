// The server forgets a choice to just watch soon after its maker goes offline, so the browser keeps it.
/** @import { Room } from "../net/types.js" */

import { RoomSession, wantsSeat } from "../net/session.js";
import { Recent } from "../state/recent.js";

const ROOMS_KEPT = 20;

/** @type {Recent<true>} */
const choices = new Recent("watching", ROOMS_KEPT);

/**
 * Opens a session that asks for a seat, unless the player last chose to just watch in this room.
 * @param {Room} room
 * @param {string} me
 * @param {{ away?: boolean }} [how]
 */
export function enter({ code, members }, me, { away } = {}) {
  const choice = choices.slot(`${code}.${me}`);
  // They may have taken a seat since, by Play now or on another device.
  const seatedSince = members.some((member) => member.playerId === me && wantsSeat(member));
  const session = new RoomSession(code, { me, away, declined: Boolean(choice.get()) && !seatedSince });
  session.on("room", () => {
    if (session.declined !== Boolean(choice.get())) choice.set(session.declined || null);
  });
  return session;
}

/** @param {RoomSession} session */
export function forgetJustWatching({ code, me }) {
  choices.set(`${code}.${me}`, null);
}
