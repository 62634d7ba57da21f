/** @import { Me } from "../app/identity.js" */
import { setTitle } from "../app/router.js";
import { h } from "../ui/dom.js";
import { notice } from "../ui/notice.js";

/** @param {Me | null} me */
export function forbiddenRoom(me) {
  if (me?.banned) {
    setTitle("Banned");
    return notice("lock", "A moderator has banned you", "You can look around, but you cannot play.");
  }
  setTitle("Not allowed");
  return notice(
    "lock",
    "This table is closed to you",
    "Nobody can look in on someone else’s attempt at a daily or a cup, and a player who is signed out or deleted cannot take a seat.",
    h("a", { class: "button primary", href: "/daily" }, "Today’s deal"),
  );
}

export function missingRoom() {
  setTitle("No such room");
  return notice(
    "help",
    "No such room",
    "The code may be mistyped, or the room may have closed since the link was sent.",
  );
}
