/** @import { Invitation, OpenRoom, Player, View } from "../net/types.js" */

import { heldRoom, isWarmUp, setHeldRoom, takeNote } from "../app/held-room.js";
import { replaceAddress, wentBack } from "../app/history.js";
import { ensurePlayer, whoAmI } from "../app/identity.js";
import { lazy } from "../app/lazy.js";
import { partingWith } from "../app/leaving.js";
import { api, codeOf, loadGames } from "../net/api.js";
import { readRoomCode } from "../net/room-code.js";
import { RoomSession } from "../net/session.js";
import { setPref } from "../state/prefs.js";
import { currentPath } from "../state/site.js";
import { loading } from "../ui/notice.js";
import { toast } from "../ui/toast.js";
import { enter } from "./just-watching.js";
import { loadExtras } from "./load-extras.js";
import { forbiddenRoom, missingRoom } from "./refusals.js";

const loadDirector = lazy(() => import("./director.js"), "room");

/** @type {Promise<void> | undefined} Pending while a room is on its way into the bar. */
let settingAside;

/**
 * Enters a room while the code that draws it is still on its way, so that a cold link waits for the slower of the two
 * and not for both.
 * @param {string} route "r" or "watch"
 * @param {string} typed The code as the address has it.
 * @returns {Promise<View>}
 */
export async function createPage(route, typed) {
  const address = currentPath();
  const code = readRoomCode(typed.replaceAll("%20", ""))?.code;
  if (!code) return missingRoom();
  const watch = route === "watch";
  const director = loadDirector();
  director.catch(() => {}); // It is awaited below, unless the room turns this visitor away first.
  await settingAside;

  /**
   * @param {OpenRoom} open
   * @returns {Promise<View>}
   */
  async function show(open) {
    const { createDirector } = await director;
    if (currentPath() === address) replaceAddress(`/${route}/${code}`);
    if (heldRoom() === open) setHeldRoom(null);
    const view = createDirector(open);
    return {
      element: view.element,
      destroy() {
        view.destroy();
        part(open);
      },
    };
  }

  const held = heldRoom();
  if (!watch && held?.session.code === code) {
    held.session.comeBack();
    return show(held);
  }

  const [invitation, games, me] = await Promise.all([findRoom(code), loadGames(), whoAmI()]);
  if (invitation === "not_found") return missingRoom();
  if (invitation === "forbidden") return forbiddenRoom(me);
  const displacing = !watch && heldRoom() && currentPath() === address;
  if (displacing && !(await (await loadExtras()).makeWayFor(invitation.room))) return loading("Going back…");

  /** @type {RoomSession | undefined} */
  let opened;
  /** @param {Player | null} player */
  const open = (player) => {
    opened ??=
      player && !watch
        ? enter(invitation.room, player.id)
        : new RoomSession(code, { me: player?.id ?? null, watch });
    return opened;
  };
  try {
    const session = open(me.player ?? (watch ? null : await ensurePlayer(me, open)));
    return await show({ session, games, invitation });
  } catch (error) {
    opened?.close();
    throw error;
  }
}

/** Holds the room that this tab held before it was reloaded, if any. Failing that, its link still works. */
export function resumeHeldRoom() {
  const note = takeNote();
  if (!note) return;
  const needs = Promise.all([findRoom(note.code), loadGames(), whoAmI(), loadExtras(), loadDirector()]);
  settingAside = needs.then(
    ([invitation, games, { player }, { hold }]) => {
      if (!player || typeof invitation === "string") return;
      hold({ session: enter(invitation.room, player.id, { away: true }), games, invitation }, note.calledTo);
    },
    () => {},
  );
}

/**
 * Holds, leaves or lets go of a room whose page has gone.
 * @param {OpenRoom} open
 */
function part(open) {
  const { session, invitation } = open;
  if (session.leaving) return;
  const parting = partingWith(session, session.room ?? invitation.room, {
    back: wentBack(),
    warmUp: isWarmUp(session.code),
  });
  if (parting === "leave") {
    if (!isWarmUp(session.code)) toast("You left the room.");
    setPref("racingIn", "");
    return session.leave();
  }
  if (parting === "close") return session.close();
  // Whoever walks away from a race knows that it is on.
  const calledTo = session.room?.race?.id ?? "";
  // A seat must not be kept with no bar to show it.
  settingAside = loadExtras().then(
    ({ hold }) => hold(open, calledTo),
    () => session.close(),
  );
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
