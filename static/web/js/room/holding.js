// Looks after the held room: shows its bar, calls the player back, and lets it go.
/** @import { OpenRoom, Room } from "../net/types.js" */

import { heldRoom, isWarmUp, leaveNote, onHeldRoom, setHeldRoom, takeNote } from "../app/held-room.js";
import { onIdentity } from "../app/identity.js";
import { leaveRoom } from "../app/leave-room.js";
import { hasEnded, hasMissed, hasRun } from "../app/leaving.js";
import { navigate } from "../app/router.js";
import { isOver } from "../cups/summary.js";
import { isSolo } from "../net/traits.js";
import { currentPath } from "../state/site.js";
import { playSound } from "../table/sounds.js";
import { roomName } from "../text/describe.js";
import { capitalise } from "../text/format.js";
import { toast } from "../ui/toast.js";
import { createHeldBar } from "./held-bar.js";
import { watchForWork } from "./work.js";

/** @type {Record<string, string>} What has happened, by the status that ends a session. */
const ENDINGS = {
  moved: "is now open in another tab or on another device",
  kicked: "is closed to you: the host removed you",
  gone: "has closed",
};

/**
 * Keeps a room in the bar until the player returns to it or loses their place.
 * @param {OpenRoom} open
 * @param {string} calledTo The id of a race that the player need not be told of.
 */
export function hold(open, calledTo) {
  const { session } = open;
  heldRoom()?.session.leave();
  session.stepAway();
  setHeldRoom(open);
  const life = new AbortController();
  const { signal } = life;
  const wouldInterrupt = watchForWork(signal);
  const bar = createHeldBar(open, () => leave(open), signal);
  document.querySelector("main")?.before(bar);
  let missed = hasMissed(session);

  function callBack() {
    const address = `/r/${session.code}`;
    const raceId = session.room?.race?.id;
    if (!raceId || !hasRun(session) || currentPath() === address) return;
    if (raceId !== calledTo) {
      calledTo = raceId;
      playSound("closing");
      if (!wouldInterrupt()) return navigate(address);
      toast(`Your race in ${nameOf(open)} is starting.`);
    }
    session.declineCards();
  }

  // At another table the bar goes when it stops calling.
  function sayIfMissed() {
    const was = missed;
    missed = hasMissed(session);
    if (missed && !was) toast(`You missed the race in ${nameOf(open)}. It does not count.`);
  }

  function letGo() {
    session.close();
    release(open);
  }

  function follow() {
    const ending = hasEnded(session) && (ENDINGS[session.status] ?? "is closed to you");
    if (ending) toast(`${nameOf(open)} ${ending}.`);
    const { room, member } = session;
    if (ending || (room && !member) || (room?.cup && isOver(room.cup))) letGo();
    else callBack();
  }

  session.on("room", follow, signal);
  session.on("status", follow, signal);
  session.on("room", sayIfMissed, signal);
  session.on("result", sayIfMissed, signal);
  session.on(
    "error",
    ({ code, key, message }) => !key && !ENDINGS[code] && toast(capitalise(message)),
    signal,
  );
  addEventListener("pagehide", () => leaveNote({ code: session.code, calledTo }), { signal });
  // A page that comes back from the browser's cache still has its session.
  addEventListener("pageshow", takeNote, { signal });
  const stops = [
    onIdentity((player) => player?.id !== session.me && letGo()),
    onHeldRoom(() => life.abort()),
  ];
  signal.addEventListener("abort", () => {
    for (const stop of stops) stop();
    if (bar.contains(document.activeElement)) document.querySelector("main")?.focus({ preventScroll: true });
    bar.remove();
  });
  follow();
}

/**
 * Decides what becomes of the held room as the player enters another. They can have one seat, and a game for one beside it.
 * @param {Room} next
 * @returns {Promise<boolean>} False if they chose to go back to the held room instead.
 */
export async function makeWayFor(next) {
  const open = heldRoom();
  if (!open || isWarmUp(next.code)) return true;
  const { session } = open;
  if (isSolo(next.mode)) {
    const withdrawn =
      !session.room?.cup && session.member?.ready && session.send({ type: "ready", ready: false });
    if (withdrawn) toast(`You keep your seat in ${nameOf(open)}, but are no longer ready.`);
    return true;
  }
  const address = currentPath();
  if (await leave(open, `You are still in ${nameOf(open)}. `)) {
    toast(`You left ${nameOf(open)}.`);
    return true;
  }
  if (currentPath() === address) navigate(`/r/${session.code}`, { replace: true });
  return false;
}

/**
 * @param {OpenRoom} open
 * @param {string} [why]
 */
async function leave(open, why) {
  if (!(await leaveRoom(open.session, { why, room: open.invitation.room }))) return false;
  release(open);
  return true;
}

/** @param {OpenRoom} open */
function release(open) {
  if (heldRoom() === open) setHeldRoom(null);
}

/** @param {OpenRoom} open */
function nameOf({ session, invitation }) {
  return roomName(session.room ?? invitation.room);
}
