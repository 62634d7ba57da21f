/** @import { Seat } from "../app/leaving.js" */
/** @import { RoomSession } from "../net/session.js" */

import { hasMissed, hasRun } from "../app/leaving.js";
import { meetingOf } from "../quick/meeting.js";
import { formatWhen } from "../text/dates.js";
import { isRunning } from "../text/describe.js";
import { startOf } from "../watch/later-starts.js";
import { cupOutlook, nextRoundName } from "./cup-outlook.js";
import { outlook } from "./outlook.js";

/** A cup's round that is further off than this is given a time of day. */
const COUNTED_FROM_MS = 60_000;

/**
 * What a held room is doing. It is `urgent` while I am missing a race, and `seconds` count down to a start.
 * @param {Seat & Pick<RoomSession, "status" | "member">} session
 * @returns {{ text: string, seconds?: number, urgent: boolean }}
 */
export function heldStatus(session) {
  const { room, member, status } = session;
  const urgent = hasRun(session);
  /** @param {number} at */
  const until = (at) => Math.max(1, Math.ceil((at - session.now()) / 1000));
  if (!room || status !== "open") return { text: room ? "Reconnecting…" : "Connecting…", urgent };
  const step = meetingOf(room, member)?.step;
  if (step === "switch") return { text: "Someone wants to race you", urgent };
  if (step === "asked" && room.autoStartAt)
    return { text: "A rival is here. Get ready within", seconds: until(room.autoStartAt), urgent };
  if (step === "queued") return { text: "A race is on. You are in the next.", urgent };
  if (urgent && room.race) {
    const startsAt = startOf(room.race, session.me);
    if (session.now() >= startsAt) return { text: "Your race is on!", urgent };
    return { text: "Your race starts in", seconds: until(startsAt), urgent };
  }
  if (room.cup && !isRunning(room)) {
    const { cup } = room;
    if (!cup.nextStartAt) return { text: cupOutlook({ ...room, cup }, member), urgent };
    const waitMs = cup.nextStartAt - session.now();
    if (waitMs > COUNTED_FROM_MS)
      return { text: `${nextRoundName(cup)} starts ${formatWhen(cup.nextStartAt)}`, urgent };
    return { text: `${nextRoundName(cup)} starts in`, seconds: until(cup.nextStartAt), urgent };
  }
  if (
    hasMissed(session) &&
    !member?.ready &&
    !room.autoStartAt &&
    !room.members.some(({ ready, bot }) => ready && !bot)
  )
    return { text: "You missed the race. It does not count.", urgent };
  if (isRunning(room)) {
    const text = member?.waiting ? "A race is on. You are in line for the next." : "A race is on.";
    return { text, urgent };
  }
  if (room.autoStartAt) {
    const text = member?.ready ? "You are in. Starting in" : "Starting without you in";
    return { text, seconds: until(room.autoStartAt), urgent };
  }
  return { text: outlook(room, member), urgent };
}
