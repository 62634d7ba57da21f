/** @import { RoomSession } from "../session.js" */
import { explain } from "../api.js";
import { h } from "../dom.js";
import { navigate } from "../router.js";
import { toast } from "../toast.js";
import { request } from "./request.js";

/**
 * The way from the watch page to a seat. A stranger gets one by arriving; a member who came to watch must ask.
 * @param {RoomSession} session
 * @param {string} variants Classes beside "button".
 * @param {string} label
 */
export function seatLink(session, variants, label) {
  const href = `/r/${session.code}`;
  const hasAsked = () => session.member?.role !== "watcher" || session.member.waiting;

  /** @param {MouseEvent} event */
  function onclick(event) {
    if (hasAsked()) return;
    event.preventDefault();
    request(session, { type: "seat", seated: true }, hasAsked).then(
      () => session.status === "open" && navigate(href),
      (error) => toast(explain(error)),
    );
  }

  return h("a", { class: `button ${variants}`, href, onclick }, label);
}
