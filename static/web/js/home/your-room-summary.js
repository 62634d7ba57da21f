/** @import { Room } from "../net/types.js" */
import { findGame, isRunning, roomName } from "../text/describe.js";

/**
 * What the list of a player's own rooms says of one. `company` tells of the others who are there now.
 * @param {Room} room
 * @param {string} me
 */
export function summariseMine(room, me) {
  const owned = room.ownerId === me;
  const others = room.members.filter(({ playerId, online, bot }) => online && !bot && playerId !== me).length;
  const details = [owned && "Yours", findGame(room.game).name, room.locked && "Locked", room.code];
  return {
    key: room.code,
    name: roomName(room),
    details: details.filter(Boolean).join(" · "),
    company: others === 0 ? "" : isRunning(room) ? "Racing" : `${others} here`,
    owned,
  };
}
