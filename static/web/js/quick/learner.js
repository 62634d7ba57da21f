/** @import { RoomSession } from "../net/session.js" */
import { guideNewcomer } from "../start/newcomer.js";
import { isRunning } from "../text/describe.js";

/**
 * Shows the guide to someone for whom the room is holding its start, and then lets the room go on: with them if they
 * finished or skipped it, and without them if they backed out.
 * @param {RoomSession} session
 * @param {AbortSignal} signal
 */
export async function teachLearner(session, signal) {
  if (!session.room || !session.member?.learning || session.watching) return;
  const ready = await guideNewcomer(session.room.game);
  const dealtIn = isRunning(session.room) && session.member?.role === "racer";
  if (!signal.aborted && !dealtIn) session.send({ type: "ready", ready });
}
