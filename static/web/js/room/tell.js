/** @import { RoomSession } from "../net/session.js" */
/** @import { ClientMessage } from "../net/types.js" */
import { toast } from "../ui/toast.js";
import { NOT_CONNECTED } from "./request.js";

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
