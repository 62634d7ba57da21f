/** @import { RoomSession } from "../net/session.js" */
/** @import { ClientMessage } from "../net/types.js" */

import { NOT_CONNECTED } from "../net/request.js";
import { toast } from "./toast.js";

/**
 * Sends a message whose effect the next `room` will show.
 * @param {RoomSession} session
 * @param {ClientMessage} message
 */
export function tell(session, message) {
  const sent = session.send(message);
  if (!sent) toast(NOT_CONNECTED);
  return sent;
}
