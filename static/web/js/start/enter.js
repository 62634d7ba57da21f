/** @import { Invitation } from "../net/types.js" */
/** @import { SoloTerms } from "./unfinished.js" */

import { ensurePlayer } from "../app/identity.js";
import { navigate } from "../app/router.js";
import { api, explain } from "../net/api.js";
import { setPref } from "../state/prefs.js";
import { toast } from "../ui/toast.js";
import { guideNewcomer } from "./newcomer.js";
import { askToGiveUp, findUnfinished, giveUp, replaces } from "./unfinished.js";

/** @type {HTMLElement | null} */
let entering = null;

/**
 * Asks the server for a room and goes there. Further presses are ignored until it has answered.
 * @param {HTMLElement} pressed
 * @param {string} path
 * @param {object} body
 * @param {() => Promise<unknown>} [prepare] Runs first, and calls it off by returning false.
 * @param {(code: string) => void} [onFound] Hears of the room just before the page changes.
 */
export async function enterRoom(pressed, path, body, prepare, onFound) {
  if (entering?.isConnected) return;
  entering = pressed;
  pressed.setAttribute("aria-busy", "true");
  try {
    // The player may also leave the page meanwhile.
    if ((await prepare?.()) === false || !pressed.isConnected) return;
    await ensurePlayer();
    if (!pressed.isConnected) return;
    /** @type {Invitation} */
    const { room } = await api("POST", path, body);
    if (path === "/rooms") setPref("openedRoom", room.code);
    if (pressed.isConnected) onFound?.(room.code);
    if (pressed.isConnected) navigate(`/r/${room.code}`);
    else if (room.mode === "daily") toast("Your daily attempt has begun. Resume it from the Daily page.");
    else if (room.mode === "cup") toast("Your attempt has begun. Resume it from the cup’s page.");
  } catch (error) {
    toast(explain(error));
  } finally {
    if (entering === pressed) entering = null;
    pressed.removeAttribute("aria-busy");
  }
}

/**
 * Starts a solo game, a ghost race or a practice. The player is asked first if that would replace an unfinished one,
 * and a newcomer is taught first, because the clock starts as they arrive.
 * @param {HTMLElement} pressed
 * @param {SoloTerms} terms
 * @param {() => Promise<unknown>} [prepare] Runs before either.
 */
export function enterSolo(pressed, terms, prepare) {
  const { game, difficulty, dealCode, ghost, from } = terms;
  return enterRoom(
    pressed,
    "/solo",
    ghost || from ? { ghost, from } : { game, difficulty, dealCode },
    async () => {
      await prepare?.();
      const begun = await findUnfinished(terms);
      const replaced = begun && replaces(terms, begun) ? begun : null;
      if (!pressed.isConnected || (replaced && !(await askToGiveUp(replaced)))) return false;
      if (!(await guideNewcomer(game)) || !pressed.isConnected) return false;
      if (replaced) await giveUp(replaced);
      return true;
    },
  );
}
