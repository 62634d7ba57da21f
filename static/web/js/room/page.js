/** @import { Game, Invitation, View } from "../types.js" */
import { api, codeOf, loadGames } from "../api.js";
import { ensurePlayer, whoAmI } from "../identity.js";
import { readRoomCode } from "../room-code.js";
import { RoomSession } from "../session.js";
import { loadStyles } from "../styles.js";
import { createDirector, missingRoom } from "./director.js";

await loadStyles("cards", "controls", "examples", "room", "seats", "chat", "standings");

/**
 * What the parts of a room's page share. It lives as long as the page.
 * @typedef {{ session: RoomSession, games: Game[], inviteUrl: string }} Visit
 */

/**
 * @param {string} route "r" or "watch"
 * @param {string} typed The code as the address has it.
 * @returns {Promise<View>}
 */
export async function createPage(route, typed) {
  const address = location.pathname;
  const code = readRoomCode(typed.replaceAll("%20", ""))?.code;
  if (!code) return missingRoom();
  const [invitation, games, me] = await Promise.all([findRoom(code), loadGames(), whoAmI()]);
  if (!invitation) return missingRoom();
  const watch = route === "watch";
  const player = me.player ?? (watch ? null : await ensurePlayer());
  if (location.pathname === address) history.replaceState(null, "", `/${route}/${code}`);
  const session = new RoomSession(code, { me: player?.id ?? null, watch });
  return createDirector({ session, games, inviteUrl: invitation.inviteUrl });
}

/**
 * @param {string} code
 * @returns {Promise<Invitation | null>}
 */
function findRoom(code) {
  return api("GET", `/rooms/${code}`).catch((error) =>
    codeOf(error) === "not_found" ? null : Promise.reject(error),
  );
}
