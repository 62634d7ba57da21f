// The way from a room or a cup to the dialogs of this folder, whose code is kept off the way to the cards.
/** @import { RoomSession } from "../net/session.js" */
/** @import { Person } from "../net/types.js" */
import { explain } from "../net/api.js";
import { toast } from "../ui/toast.js";

/** @typedef {Pick<typeof import("./relation.js"), "openPerson"> & Omit<typeof import("./picker.js"), "openDuelPicker">} FriendDialogs */

/** @type {() => Promise<FriendDialogs>} */
let load;

/** @param {typeof load} loader */
export function provideFriendDialogs(loader) {
  load = loader;
}

/**
 * Offers to befriend, block or report someone in the room.
 * @param {RoomSession} session
 * @param {Person} person
 * @param {number} [lineId] The line of chat that was pressed.
 */
export function showPerson(session, { playerId, name }, lineId) {
  load().then(({ openPerson }) => openPerson({ id: playerId, name }, session, lineId), report);
}

/** @param {RoomSession} session */
export function showFriendPicker(session) {
  load().then(({ openFriendPicker }) => openFriendPicker(session), report);
}

/** @param {string} cupId */
export function showCupPicker(cupId) {
  load().then(({ openCupPicker }) => openCupPicker(cupId), report);
}

/** @param {unknown} error */
function report(error) {
  toast(explain(error));
}
