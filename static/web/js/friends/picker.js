/** @import { RoomSession } from "../net/session.js" */
import { openDialog } from "../ui/dialog.js";
import { inviteButton } from "./buttons.js";
import { duelButton } from "./duel.js";
import { createFriendRows } from "./friend-rows.js";
import { invite, inviteToCup } from "./invitations.js";

/**
 * Lets the player invite friends to the room on screen.
 * @param {RoomSession} session
 */
export function openFriendPicker(session) {
  openPicker(
    "Invite a friend",
    "Send this room’s link for now. After the race, add people from the results.",
    (friend, online) => inviteButton(friend, online, () => invite(friend, session)),
    session,
  );
}

/** @param {string} cupId */
export function openCupPicker(cupId) {
  openPicker(
    "Invite a friend",
    "Send this cup’s link for now. Add people from their profiles.",
    (friend, online) => inviteButton(friend, online, () => inviteToCup(friend, cupId)),
  );
}

export function openDuelPicker() {
  openPicker("Duel a friend", "Add the people you race from the results.", duelButton);
}

/**
 * @param {string} title
 * @param {Parameters<typeof createFriendRows>} rows
 */
function openPicker(title, ...rows) {
  const { element, destroy } = createFriendRows(...rows);
  openDialog(title, element).addEventListener("close", destroy);
}
