/** @import { RoomSession } from "../net/session.js" */
import { setPref } from "../state/prefs.js";
import { confirmDialog } from "../ui/dialog.js";
import { leavingQuestion } from "./leaving.js";

/**
 * Gives up a place in a room, after asking if anything would be lost with it.
 * @param {RoomSession} session
 * @param {string} [why] Goes before the question's own words.
 * @returns {Promise<boolean>} False if the player chose to stay.
 */
export async function leaveRoom(session, why = "") {
  const question = leavingQuestion(session);
  if (question && !(await confirmDialog({ ...question, body: why + question.body }))) return false;
  session.leave();
  setPref("racingIn", "");
  return true;
}
