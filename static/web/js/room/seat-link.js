/** @import { RoomSession } from "../net/session.js" */
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { singleTap } from "../ui/single-tap.js";
import { tell } from "../ui/tell.js";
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

/**
 * The ways into a seat and out of it. `join` is for the watch page.
 * @param {RoomSession} session
 */
export function seatControls(session) {
  const move = (/** @type {boolean} */ seated) => singleTap(() => tell(session, { type: "seat", seated }));
  return {
    sit: button("primary large", move(true), "Take a seat"),
    stand: button("quiet small", move(false), "Just watch"),
    join: seatLink(session, "primary large", "Take a seat"),
  };
}
