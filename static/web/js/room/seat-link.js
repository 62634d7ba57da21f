/** @import { RoomSession } from "../net/session.js" */
import { h } from "../ui/dom.js";
import { forgetJustWatching } from "./just-watching.js";

/**
 * The way from the watch page to a seat.
 * @param {RoomSession} session
 * @param {string} variants Classes beside "button".
 * @param {string} text
 */
export function seatLink(session, variants, text) {
  // A choice to just watch is remembered, and arriving at the room's page does not undo it.
  function onclick() {
    forgetJustWatching(session);
    if (session.member?.role === "watcher") session.send({ type: "seat", seated: true });
  }

  return h("a", { class: `button ${variants}`, href: `/r/${session.code}`, onclick }, text);
}
