/** @import { Member, Room } from "../net/types.js" */
import { isRunning } from "../text/describe.js";

/**
 * Where two strangers in a public room are on their way to racing each other, as one of them sees it.
 * @typedef {object} Meeting
 * @property {"switch" | "switching" | "queued" | "missed" | "asked" | "paired" | "asking" | "learner" | "alone"} step
 * - switch: I race no person, and `others` wait for me.
 * - switching: I have called that race off.
 * - queued: I am ready, and wait for the race of `others` to end.
 * - missed: the same, but I am not ready.
 * - asked: `others` are ready, and I am still at the results of my race against bots.
 * - paired: the same, but I am ready too, and the start waits while I read.
 * - asking: `asked`, seen from the other side.
 * - learner: the start is held while `others` go through the guide.
 * - alone: between races, and no other person wants a seat.
 * @property {Member[]} others
 */

/**
 * @param {Room} room
 * @param {Member | null} me
 * @returns {Meeting | null} Null when there is nothing to say.
 */
export function meetingOf(room, me) {
  if (!room.public || !me || (me.role !== "racer" && !me.waiting)) return null;
  const people = room.members.filter((m) => m.playerId !== me.playerId && !m.bot);
  const entrants = (room.race?.racers ?? []).filter(({ bot }) => !bot).map(({ playerId }) => playerId);
  const raced = (/** @type {Member} */ { playerId }) => entrants.includes(playerId);
  const ready = people.filter((m) => m.ready && m.online && !m.learning && !raced(m));
  const racedAlone = entrants.length === 1 && raced(me);

  if (isRunning(room)) {
    if (!raced(me)) return { step: me.ready ? "queued" : "missed", others: people.filter(raced) };
    return racedAlone ? among(me.ready ? "switching" : "switch", ready) : null;
  }
  const company = people.filter((m) => m.role === "racer" || m.waiting);
  if (company.length === 0) return { step: "alone", others: [] };
  if (racedAlone && ready.length > 0) return among(me.ready ? "paired" : "asked", ready);
  const reading = company.filter((m) => raced(m) && m.online && !m.ready && !m.idle);
  const learners = company.filter((m) => m.learning);
  const onlyMeReady = me.ready && !raced(me) && !company.some((m) => m.ready);
  return onlyMeReady ? among("asking", reading) : among("learner", learners);
}

/** @type {(step: Meeting["step"], others: Member[]) => Meeting | null} */
const among = (step, others) => (others.length > 0 ? { step, others } : null);
