/** @import { Invitation, Player, View } from "../net/types.js" */

import { ensurePlayer, whoAmI } from "../app/identity.js";
import { lazy } from "../app/lazy.js";
import { api, codeOf, loadGames } from "../net/api.js";
import { readRoomCode } from "../net/room-code.js";
import { RoomSession } from "../net/session.js";
import { forbiddenRoom, missingRoom } from "./refusals.js";

const loadDirector = lazy(() => import("./director.js"), "room");

/**
 * Enters a room while the code that draws it is still on its way, so that a cold link waits for the slower of the two
 * and not for both.
 * @param {string} route "r" or "watch"
 * @param {string} typed The code as the address has it.
 * @returns {Promise<View>}
 */
export async function createPage(route, typed) {
  const address = location.pathname;
  const code = readRoomCode(typed.replaceAll("%20", ""))?.code;
  if (!code) return missingRoom();
  const director = loadDirector();
  director.catch(() => {}); // It is awaited below, unless the room turns this visitor away first.
  const [invitation, games, me] = await Promise.all([findRoom(code), loadGames(), whoAmI()]);
  if (invitation === "not_found") return missingRoom();
  if (invitation === "forbidden") return forbiddenRoom();
  const watch = route === "watch";
  /** @type {RoomSession | undefined} */
  let opened;
  /** @param {Player | null} player */
  const open = (player) => {
    opened ??= new RoomSession(code, { me: player?.id ?? null, watch });
    return opened;
  };
  try {
    const session = open(me.player ?? (watch ? null : await ensurePlayer(me, open)));
    if (location.pathname === address) history.replaceState(null, "", `/${route}/${code}`);
    const { createDirector } = await director;
    return createDirector({ session, games, inviteUrl: invitation.inviteUrl, mode: invitation.room.mode });
  } catch (error) {
    opened?.close();
    throw error;
  }
}

/**
 * @param {string} code
 * @returns {Promise<Invitation | "not_found" | "forbidden">}
 */
function findRoom(code) {
  return api("GET", `/rooms/${code}`).catch((error) => {
    const refusal = codeOf(error);
    if (refusal === "not_found" || refusal === "forbidden") return refusal;
    throw error;
  });
}
