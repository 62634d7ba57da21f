/** @import { RoomSession } from "../net/session.js" */
/** @import { Room } from "../net/types.js" */

import { setPref } from "../state/prefs.js";
import { confirmDialog } from "../ui/dialog.js";
import { leavingQuestion } from "./leaving.js";

/**
 * Gives up a place in a room, after asking if anything would be lost with it.
 * @param {RoomSession} session
 * @param {{ why?: string, room?: Room }} [context] `why` goes before the question's own words, and `room` stands in
 *   until the session has connected.
 * @returns {Promise<boolean>} False if the player chose to stay.
 */
export async function leaveRoom(session, { why = "", room } = {}) {
  const question = leavingQuestion(session, session.room ?? room);
  if (question && !(await confirmDialog({ ...question, body: why + question.body }))) return false;
  session.leave();
  setPref("racingIn", "");
  return true;
}
