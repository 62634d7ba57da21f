import { ensurePlayer } from "../app/identity.js";
import { navigate } from "../app/router.js";
import { api } from "../net/api.js";
import { hasLearned } from "../state/learned.js";
import { currentPath } from "../state/site.js";
import { enterRoom } from "./enter.js";
import { guideNewcomer } from "./newcomer.js";

/**
 * Finds a public race, with the guide first for a newcomer.
 * @param {HTMLElement} pressed
 * @param {string} game
 * @param {() => Promise<unknown>} [prepare] Runs first.
 */
export function playNow(pressed, game, prepare) {
  return enterRoom(pressed, "/quick-match", { game }, async () => {
    await prepare?.();
    return guideNewcomer(game);
  });
}

/**
 * Enters a listed room, ready. A newcomer gets the guide there, while the room holds its start.
 * @param {HTMLElement} pressed
 * @param {{ code: string, game: string }} room
 * @param {() => Promise<unknown>} prepare Runs first.
 */
export async function joinListed(pressed, { code, game }, prepare) {
  if (pressed.ariaBusy) return;
  const from = currentPath();
  pressed.ariaBusy = "true";
  try {
    await prepare();
    await ensurePlayer();
    await api("POST", `/rooms/${code}/seat`, { learning: !hasLearned(game) });
  } catch {
    // The room's own page says what is wrong, and lets them watch a room that has filled.
  }
  pressed.ariaBusy = null;
  // The row may have been redrawn meanwhile, so its being gone does not mean that they have left.
  if (currentPath() === from) navigate(`/r/${code}`);
}
