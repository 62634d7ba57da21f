// Where a live cup stands, for someone in its room.
/** @import { Member, Room, RoomCup } from "../net/types.js" */

/** @param {RoomCup} cup */
export const isCupOver = ({ state }) => state === "finished" || state === "cancelled";

/**
 * What the clock to the next round is counting to.
 * @param {RoomCup} cup
 */
export const nextRoundName = ({ nextRound, rounds }) =>
  nextRound === rounds && rounds > 1 ? "Final round" : `Round ${nextRound}`;

/**
 * One line on my part in the next round.
 * @param {Pick<Room, "hostId"> & { cup: RoomCup }} room
 * @param {Member | null} me
 * @param {boolean} [mayEnter]
 */
export function cupOutlook({ cup, hostId }, me, mayEnter = true) {
  if (cup.state === "cancelled") return "This cup has been cancelled.";
  if (cup.state === "finished")
    return `The cup is over.${me?.barred === "disqualified" ? " The organiser disqualified you." : ""}`;
  if (me?.barred === "knocked_out") return "You are knocked out. Stay and watch the rest.";
  if (me?.barred) return "The organiser has disqualified you. You can still watch.";
  if (cup.nextRound === null) return "Counting the round…";
  const name = nextRoundName(cup);
  const starter = hostId === me?.playerId ? "you say" : "the organiser says";
  const when = cup.nextStartAt === null ? ` ${name} starts when ${starter}.` : "";
  if (me?.waiting) return `You are in line for a seat.${when}`;
  if (me?.role !== "racer")
    return `${mayEnter ? "You are" : "Entries are closed, so you are"} watching.${when}`;
  return `You are in.${when || " It starts by itself."}`;
}
