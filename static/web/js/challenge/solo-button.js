/** @import { Child } from "../dom.js" */
/** @import { Invitation } from "../types.js" */
import { api, explain } from "../api.js";
import { button } from "../controls.js";
import { ensurePlayer } from "../identity.js";
import { showGuide, wantsGuide } from "../learn/guide.js";
import { navigate } from "../router.js";
import { toast } from "../toast.js";

/**
 * A button that opens a room for one and goes there. A newcomer is taught the game first, because
 * the clock starts as they arrive.
 * @param {string} variants
 * @param {string} gameId
 * @param {() => object} request the body for `POST /solo`, as of the press
 * @param {...Child} children
 */
export function soloButton(variants, gameId, request, ...children) {
  const element = button(variants, start, ...children);

  async function start() {
    if (element.getAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", "true");
    const body = request();
    try {
      if (wantsGuide(gameId)) await showGuide(gameId);
      // The page may have been left during either wait.
      if (!element.isConnected) return;
      await ensurePlayer();
      /** @type {Invitation} */
      const { room } = await api("POST", "/solo", body);
      if (element.isConnected) navigate(`/r/${room.code}`);
    } catch (error) {
      toast(explain(error));
    } finally {
      element.removeAttribute("aria-busy");
    }
  }

  return element;
}
