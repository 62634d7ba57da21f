/** @import { Room } from "../net/types.js" */
/** @import { Friend, HeadToHead, InboxContent } from "./types.js" */
import { findGame, isRunning } from "../text/describe.js";
import { plural } from "../text/format.js";

const JUST_SENT_MS = 60_000;

/**
 * The player's record against someone, such as "You lead 3–1".
 * @param {HeadToHead | null} record
 */
export function describeRecord(record) {
  const { won = 0, lost = 0, tied = 0 } = record ?? {};
  if (won + lost + tied === 0) return "No races yet";
  const standing = won > lost ? "You lead" : won < lost ? "You trail" : "Level at";
  return `${standing} ${won}–${lost}${tied ? `, ${tied} tied` : ""}`;
}

/** @param {Friend[]} friends Mutual ones. */
export function describeCircle(friends) {
  if (friends.length === 0) return "Add the people you know, and invite them in one tap.";
  const online = friends.filter((friend) => friend.online).length;
  return `${plural(friends.length, "friend")} · ${online || "none"} online`;
}

/**
 * What someone who follows an invitation would find.
 * @param {Room | null} room Null if it has gone.
 * @param {number} [ageMs] The invitation's. A new one can arrive before its sender has entered the room.
 */
export function describeRoom(room, ageMs = Number.POSITIVE_INFINITY) {
  if (!room) return "This room has closed";
  const people = room.members.filter(({ online, bot }) => online && !bot).length;
  if (people === 0 && !room.locked && ageMs < JUST_SENT_MS) return `A race of ${findGame(room.game).name}`;
  const state = people === 0 ? "nobody there now" : isRunning(room) ? "racing now" : `${people} waiting`;
  return `${findGame(room.game).name} · ${room.locked ? "locked" : state}`;
}

/**
 * An inbox item about a cup, in a sentence.
 * @param {InboxContent["items"][number]} item
 * @returns {string | undefined} Nothing for a kind that this version does not know.
 */
export function describeCupNews({ kind, from, cupTitle, outcome }) {
  const [name, title] = [from?.name ?? "A friend", cupTitle ?? "A cup"];
  /** @type {Record<string, string>} */
  const sentences = {
    invitation: `${name} invites you to ${title}`,
    duel: `${name} challenges you to a duel`,
    duel_result: `You ${outcome} your duel with ${name}`,
    cup_reminder: `${title} is about to start`,
    cup_started: `${title} is open`,
    cup_moved: `${title} has a new time`,
    cup_cancelled: from ? `${name} called off your duel` : `${title} is cancelled`,
    cup_finished: `${title} has finished`,
    cup_next: `The next ${title} is open for entries`,
  };
  return sentences[kind];
}

/**
 * The people who finished nearest to the player, in finishing order.
 * @template {{ playerId: string }} T
 * @param {T[]} people In finishing order.
 * @param {string} me
 * @param {number} most
 */
export function nearestRivals(people, me, most) {
  const mine = people.findIndex(({ playerId }) => playerId === me);
  const rivals = people.filter((_, i) => i !== mine);
  const start = Math.max(0, Math.min(mine - Math.ceil(most / 2), rivals.length - most));
  return rivals.slice(start, start + most);
}
