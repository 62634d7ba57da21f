// Who may do what in a room. The server decides; this keeps the page from offering what it would refuse.
/** @import { Member, Room } from "../net/types.js" */
import { isRunning } from "../text/describe.js";

/**
 * Whether the host is only looking after the room while its owner is away.
 * @param {Room} room
 */
export function hasStandIn({ ownerId, hostId }) {
  return Boolean(ownerId && hostId && hostId !== ownerId);
}

/**
 * @param {Room} room
 * @param {string} playerId
 * @returns {"Owner" | "Organiser" | "Stand-in host" | "Host" | ""}
 */
export function titleOf(room, playerId) {
  if (playerId === room.ownerId) return room.cup ? "Organiser" : "Owner";
  if (playerId !== room.hostId) return "";
  return hasStandIn(room) ? "Stand-in host" : "Host";
}

/**
 * @param {Room} room
 * @param {string | null} me
 */
export function mayReadmit({ ownerId, hostId }, me) {
  return me !== null && me === (ownerId ?? hostId);
}

/**
 * What I may do about another member.
 * @param {Room} room
 * @param {string | null} me
 * @param {Member} member
 */
export function powersOver(room, me, { playerId, online, bot }) {
  const theirHost = me !== null && me === room.hostId && playerId !== me && playerId !== room.ownerId;
  const race = isRunning(room) ? room.race : null;
  const inRatedRace = race?.rated && race.racers.some((racer) => racer.playerId === playerId);
  return {
    handOver: theirHost && online && !bot && !room.cup,
    remove: theirHost && !inRatedRace && (!room.cup || me === room.ownerId),
  };
}
