/** @import { RoomSession } from "../net/session.js" */
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { createFriendRows } from "./friend-rows.js";

/**
 * Lets the player invite friends to the room on screen.
 * @param {RoomSession} session
 */
export function openFriendPicker(session) {
  const empty = [
    icon("people"),
    h("h3", null, "No friends yet"),
    h("p", null, "Send this room’s link for now. After the race, add people from the results."),
  ];
  const rows = createFriendRows(empty, session);
  openDialog("Invite a friend", rows.element).addEventListener("close", rows.destroy);
}
