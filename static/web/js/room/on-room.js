/** @import { Room, Visit } from "../net/types.js" */

/**
 * Draws from the room as it is, if that is known, and again at each change until the page goes.
 * @param {Visit} visit
 * @param {(room: Room) => void} draw
 */
export function onRoom({ session, signal }, draw) {
  session.on("room", ({ room }) => draw(room), signal);
  if (session.room) draw(session.room);
}
