/** @import { RoomSession } from "../net/session.js" */
import { h } from "../ui/dom.js";

/**
 * The way from the watch page to a seat.
 * @param {RoomSession} session
 * @param {string} variants Classes beside "button".
 * @param {string} text
 */
export function seatLink(session, variants, text) {
  // The server remembers a choice to just watch, and arriving at the room's page does not undo it.
  const onclick = () => session.member?.role === "watcher" && session.send({ type: "seat", seated: true });
  return h("a", { class: `button ${variants}`, href: `/r/${session.code}`, onclick }, text);
}
