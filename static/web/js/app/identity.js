/** @import { Player, Room } from "../net/types.js" */
import { api, codeOf } from "../net/api.js";
import { Emitter } from "../state/emitter.js";
import { getPref, setPref } from "../state/prefs.js";

/** @typedef {{ player: Player | null, name: string, unfinished: Room[] }} Me */

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

/** @type {Emitter<{ player: Player | null }>} */
const news = new Emitter();

let zoneOffered = false;

/** @type {Promise<Me> | null} */
let asking = null;
/** @type {Promise<Player> | null} */
let ensuring = null;
/** Settles when someone whose profile has gone has been told so. */
let told = Promise.resolve();

/**
 * Who the cookie says this is, and the name they have or would get. It is asked afresh each time, since another tab
 * may have made or renamed the player; calls that overlap share one answer.
 */
export function whoAmI() {
  asking ??= ask().finally(() => {
    asking = null;
  });
  return asking;
}

/**
 * Hears who the player is, each time the server says.
 * @param {(player: Player | null) => void} listener
 */
export function onIdentity(listener) {
  return news.on("player", listener);
}

/** The player, who is created on the first need. Calls that overlap create one between them. */
export function ensurePlayer() {
  ensuring ??= whoAmI()
    .then(({ player, name }) => player ?? told.then(() => create(name)))
    .finally(() => {
      ensuring = null;
    });
  return ensuring;
}

/**
 * Renames the player, or creates them under this name.
 * @param {string} name
 * @returns {Promise<Player>}
 */
export async function chooseName(name) {
  const { player } = await whoAmI();
  return player ? remember((await api("PATCH", "/me", { name })).player) : create(name);
}

/** Deletes the player for good. */
export async function deletePlayer() {
  await api("DELETE", "/me");
  setPref("playingAs", []);
}

async function ask() {
  // Read first, since a player made while the request is out is not one that has gone.
  const [knownId, knownName] = getPref("playingAs");
  /** @type {{ player: Player | null, suggestedName?: string, timeZone?: string, unfinished?: Room[] | null }} */
  const me = await api("GET", "/me");
  const suggestedName = me.player ? "" : getPref("suggestedName") || (me.suggestedName ?? "");
  setPref("suggestedName", suggestedName);
  if (me.player && timeZone && me.timeZone !== timeZone && !zoneOffered) {
    zoneOffered = true;
    // Only streaks depend on it, and the next visit tries again.
    api("PATCH", "/me", { timeZone }).catch(() => {});
  }
  if (me.player) remember(me.player);
  else if (knownId && knownId === getPref("playingAs")[0]) signOut(knownId, knownName);
  news.emit("player", me.player);
  return { player: me.player, name: me.player?.name ?? suggestedName, unfinished: me.unfinished ?? [] };
}

/**
 * @param {string} name
 * @returns {Promise<Player>}
 */
async function create(name) {
  // A zone that the server has never heard of must not keep anyone from playing.
  const { player } = await api("POST", "/players", { name, timeZone }).catch((error) =>
    codeOf(error) === "bad_request" ? api("POST", "/players", { name }) : Promise.reject(error),
  );
  news.emit("player", player);
  return remember(player);
}

/** @param {Player} player */
function remember(player) {
  setPref("playingAs", [player.id, player.name]);
  return player;
}

/**
 * An explanation that does not load keeps nobody from playing.
 * @param {string} id
 * @param {string} name
 */
function signOut(id, name) {
  setPref("playingAs", []);
  told = import("./signed-out.js").then(({ explainSignOut }) => explainSignOut(id, name)).catch(() => {});
}
