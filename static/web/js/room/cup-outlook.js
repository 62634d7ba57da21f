// Where a live cup stands, for someone in its room.
/** @import { CupStanding } from "../cups/types.js" */
/** @import { Member, Room, RoomCup } from "../net/types.js" */
import { formatCountdown } from "../text/countdown.js";

/** A start that is nearer than this is spoken, and is brought forward without a question. */
export const SOON_MS = 60_000;
const MOST_NAMED = 3;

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

/**
 * What to ask the host before they start a round, or null if nobody could lose by it.
 * @param {Pick<Room, "hostId" | "members"> & { cup: RoomCup }} room
 * @param {CupStanding[]} standings
 * @param {number} now
 */
export function startQuestion({ cup, hostId, members }, standings, now) {
  const here = members.filter(({ online }) => online).map(({ playerId }) => playerId);
  const absent = standings
    .filter(({ player, outAfter, disqualified }) => !outAfter && !disqualified && player.id !== hostId)
    .flatMap(({ player }) => (here.includes(player.id) ? [] : player.name));
  const waitMs = (cup.nextStartAt ?? 0) - now;
  if (absent.length === 0 && waitMs < SOON_MS) return null;
  const named = absent.slice(0, MOST_NAMED).join(", ") + (absent.length > MOST_NAMED ? " and others" : "");
  const sentences = [
    waitMs >= SOON_MS && `It is not due for ${formatCountdown(waitMs)}.`,
    named && `Entered, but not in the room: ${named}.`,
    "Whoever misses a round scores nothing in it, and is out of a knockout.",
  ];
  const title = `Start ${nextRoundName(cup).toLowerCase()} now?`;
  return { title, body: sentences.filter(Boolean).join(" "), confirm: "Start now", cancel: "Wait" };
}
