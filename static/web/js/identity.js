/** @import { Player } from "./types.js" */
import { api } from "./api.js";

/** The server suggests a new name each time it is asked; the first stays on offer. */
let suggestedName = "";

/** @type {Promise<Player> | null} */
let ensuring = null;

/**
 * Who the cookie says this is, and the name they have or would get. It is asked afresh each time, since another tab
 * may have made or renamed the player.
 * @returns {Promise<{ player: Player | null, name: string }>}
 */
export async function whoAmI() {
  /** @type {{ player: Player | null, suggestedName?: string }} */
  const me = await api("GET", "/me");
  suggestedName ||= me.suggestedName ?? "";
  return { player: me.player, name: me.player?.name ?? suggestedName };
}

/** The player, who is created on the first need. Calls that overlap create one between them. */
export function ensurePlayer() {
  ensuring ??= whoAmI()
    .then(({ player, name }) => player ?? save("POST", "/players", name))
    .finally(() => {
      ensuring = null;
    });
  return ensuring;
}

/**
 * Renames the player, or creates them under this name.
 * @param {string} name
 */
export async function chooseName(name) {
  const { player } = await whoAmI();
  return player ? save("PATCH", "/me", name) : save("POST", "/players", name);
}

/**
 * @param {"POST" | "PATCH"} method
 * @param {string} path
 * @param {string} name
 * @returns {Promise<Player>}
 */
async function save(method, path, name) {
  return (await api(method, path, { name })).player;
}
