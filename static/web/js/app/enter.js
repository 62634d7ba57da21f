/** @import { Invitation, Room } from "../net/types.js" */
import { api, explain } from "../net/api.js";
import { confirmDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { ensurePlayer } from "./identity.js";
import { guideNewcomer } from "./newcomer.js";
import { navigate } from "./router.js";

/** @type {HTMLElement | null} */
let entering = null;

/**
 * Asks the server for a room and goes there. Further presses are ignored until it has answered.
 * @param {HTMLElement} pressed
 * @param {string} path
 * @param {object} body
 * @param {() => Promise<unknown>} [prepare] Runs first, and calls it off by returning false.
 */
export async function enterRoom(pressed, path, body, prepare) {
  if (entering?.isConnected) return;
  entering = pressed;
  pressed.setAttribute("aria-busy", "true");
  try {
    // The player may also leave the page meanwhile.
    if ((await prepare?.()) === false || !pressed.isConnected) return;
    await ensurePlayer();
    /** @type {Invitation} */
    const { room } = await api("POST", path, body);
    if (pressed.isConnected) navigate(`/r/${room.code}`);
  } catch (error) {
    toast(explain(error));
  } finally {
    if (entering === pressed) entering = null;
    pressed.removeAttribute("aria-busy");
  }
}

/**
 * Starts a solo game, or returns to the unfinished one of that game.
 * @param {HTMLElement} pressed
 * @param {{ game: string, difficulty?: string, dealCode?: string, fresh?: boolean }} terms
 */
export function enterSolo(pressed, terms) {
  return enterRoom(pressed, "/solo", terms, async () => {
    if ((terms.fresh || terms.dealCode) && !(await mayGiveUp(terms.game))) return false;
    await guideNewcomer(terms.game);
    return true;
  });
}

/**
 * Asks before a new deal resigns an unfinished one.
 * @param {string} game
 */
async function mayGiveUp(game) {
  /** @type {{ unfinished?: Room[] }} */
  const { unfinished = [] } = await api("GET", "/me");
  if (!unfinished.some((room) => room.mode === "solo" && room.game === game)) return true;
  return confirmDialog({
    title: "Give up your unfinished game?",
    body: "It will count as resigned.",
    confirm: "Give up",
    cancel: "Keep it",
  });
}
