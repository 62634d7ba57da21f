/** @import { RoomSession } from "../net/session.js" */
/** @import { Invitation, Player, Room } from "../net/types.js" */
/** @import { CupNews, RoomInvitation } from "./types.js" */

import { heldRoom } from "../app/held-room.js";
import { navigate } from "../app/router.js";
import { api, codeOf, knownGames, loadGames } from "../net/api.js";
import { getPref, setPref } from "../state/prefs.js";
import { currentPath, withRoot } from "../state/site.js";
import { toast } from "../ui/toast.js";
import { inbox } from "./inbox.js";

/**
 * Invites a friend to the player's room. With no room, it opens a private one and goes there.
 * @param {Player} friend
 * @param {RoomSession} [session] The room on screen, if any.
 */
export async function invite({ id, name }, session = heldRoom()?.session) {
  const address = currentPath();
  const roomCode = session?.code ?? (await openRoom());
  await api("POST", "/invitations", { playerId: id, roomCode });
  if (!session && currentPath() === address) navigate(`/r/${roomCode}`);
  toast(
    session?.room?.locked ? `Invited ${name}, but the room is locked` : `Invited ${name} to room ${roomCode}`,
  );
}

/**
 * @param {Player} friend
 * @param {string} cupId
 */
export async function inviteToCup({ id, name }, cupId) {
  await api("POST", "/invitations", { playerId: id, cupId });
  toast(`Invited ${name} to this cup`);
}

async function openRoom() {
  /** @type {Invitation} */
  const { room } = await api("POST", "/rooms", { game: getPref("game"), public: false });
  setPref("openedRoom", room.code);
  return room.code;
}

/**
 * @param {RoomInvitation} invitation
 * @returns {Promise<Room | null>} Null if the room has gone.
 */
export async function roomOf({ roomCode }) {
  try {
    const [{ room }] = await Promise.all([
      api("GET", `/rooms/${roomCode}`),
      knownGames.length || loadGames(),
    ]);
    return room;
  } catch (error) {
    if (codeOf(error) === "not_found") return null;
    throw error;
  }
}

/** @param {RoomInvitation | CupNews} item */
export async function dismiss({ key }) {
  await api("DELETE", `/me/inbox/${key}`);
  inbox.remove((entry) => entry.key === key);
}

/** The codes of the shared rooms that the player is in: the one on screen, and the one held while they browse. */
function ownRooms() {
  const onScreen =
    document.querySelector(".room-page:not(.for-one)") && /^\/r\/(\w+)$/.exec(currentPath())?.[1];
  return [onScreen, heldRoom()?.session.code].filter(Boolean);
}

/** @param {string} roomCode */
export function isInRoom(roomCode) {
  return ownRooms().includes(roomCode);
}

/**
 * Whether entering a room would take the player out of another.
 * @param {string} roomCode
 */
export function mustLeaveFor(roomCode) {
  return ownRooms().length > 0 && !isInRoom(roomCode);
}

/**
 * Whether a cup's page, its live room or the result of an attempt at it is on screen.
 * @param {string} cupId
 */
export function isAtCup(cupId) {
  const path = `/cups/${cupId}`;
  const links = document.querySelectorAll(".room-page:not(.for-one) a, .solo-finale a");
  return currentPath() === path || [...links].some((link) => link.getAttribute("href") === withRoot(path));
}
