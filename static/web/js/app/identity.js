/** @import { Player, Room } from "../net/types.js" */

import { ApiError, api, apiEvents, codeOf } from "../net/api.js";
import { Emitter } from "../state/emitter.js";
import { getPref, setPref } from "../state/prefs.js";
import { SITE_NAME } from "../state/site.js";
import { explainSignOut } from "./signed-out.js";

/** @typedef {{ player: Player | null, name: string, hasRecoveryCode: boolean, unfinished: Room[] } & Standing} Me */
/** @typedef {{ moderator?: boolean, banned?: boolean, nameLocked?: boolean, offBoards?: boolean }} Standing What moderators have decided. */

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

/** @type {Emitter<{ player: Player | null }>} */
const news = new Emitter();

const NO_COOKIES =
  `${SITE_NAME} needs one cookie to know which player you are, and this browser is blocking it. ` +
  "Allow cookies for this site, then reload.";

/** On a private site, the fragment that lets a link's opener in. */
let invite = "";
/** Whether a moderator has fixed the player's name, as the server last said. */
export let nameIsLocked = false;
let zoneOffered = false;
/** Whether a new player's cookie never came back, in which case making another would not help. */
let cookieLost = false;

/** @type {Promise<Me> | null} */
let asking = null;
/** @type {Promise<Player> | null} */
let ensuring = null;
/** @type {Promise<"afresh" | "recover"> | null} Set while someone is being told that their profile has gone. */
let telling = null;

/** @type {Promise<unknown> | null} This tab's own request to stop being the player. */
let dropping = null;
let signedOutRemotely = false;

// Asking finds out why, and tells the player. Only one tab tells, so it should be one that they can see.
apiEvents.on("signedOut", ({ remotely }) => {
  signedOutRemotely ||= remotely;
  const askWhy = () => whoAmI().catch(() => {});
  if (document.hidden) document.addEventListener("visibilitychange", askWhy, { once: true });
  else askWhy();
});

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

/**
 * The player, who is created on the first need. Calls that overlap create one between them.
 * @param {Me} [known] An answer that `whoAmI` has only just given, which saves asking again.
 * @param {(player: Player) => void} [onCreated] Hears of a new player a round trip early, before their cookie is checked.
 */
export function ensurePlayer(known, onCreated) {
  ensuring ??= Promise.resolve(known ?? whoAmI())
    .then(({ player, name }) => player ?? create({ name }, onCreated))
    .finally(() => {
      ensuring = null;
    });
  return ensuring;
}

/**
 * Renames the player, or creates them under this name.
 * @param {string} name
 * @param {string} [joinCode] What lets a new player into a private site.
 * @returns {Promise<Player>}
 */
export async function chooseName(name, joinCode) {
  const { player } = await whoAmI();
  return player ? remember((await api("PATCH", "/me", { name })).player) : create({ name, joinCode });
}

/**
 * The player, who is let into a private site unless another tab has done that.
 * @param {string} joinCode
 */
export async function join(joinCode) {
  const { player, name } = await whoAmI();
  return player ?? create({ name, joinCode });
}

/**
 * Makes a link let its opener in, if the site is private.
 * @param {string} url With no fragment.
 */
export const withInvite = (url) => url + invite;

/**
 * Stops being the player, at their own wish.
 * @param {string} route What to delete: the player, or this device.
 */
export async function dropPlayer(route) {
  dropping = api("DELETE", route).then(() => setPref("playingAs", []));
  await dropping;
}

async function ask() {
  // Read first, since a player made while the request is out is not one that has gone.
  const [knownId, knownName] = getPref("playingAs");
  /** @type {{ player: Player | null, suggestedName?: string, invite?: string, timeZone?: string, hasRecoveryCode?: boolean, unfinished?: Room[], unfinishedReruns?: Room[] } & Standing} */
  const me = await api("GET", "/me");
  // The server closes the sockets of a dropped player before it answers, and that needs no explaining.
  if (!me.player) await dropping?.catch(() => {});
  invite = me.invite ?? "";
  nameIsLocked = me.nameLocked ?? false;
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
  const unfinished = [...(me.unfinished ?? []), ...(me.unfinishedReruns ?? [])];
  return {
    player: me.player,
    name: me.player?.name ?? suggestedName,
    hasRecoveryCode: me.hasRecoveryCode ?? false,
    unfinished,
    moderator: me.moderator,
    banned: me.banned,
    nameLocked: me.nameLocked,
    offBoards: me.offBoards,
  };
}

/**
 * @param {{ name: string, joinCode?: string }} newcomer
 * @param {(player: Player) => void} [onCreated]
 * @returns {Promise<Player>}
 */
async function create(newcomer, onCreated) {
  if ((await telling) === "recover") throw new ApiError("unauthorized", "Recover your profile to carry on.");
  if (cookieLost || !acceptsCookies()) throw new ApiError("unauthorized", NO_COOKIES);
  // A zone that the server has never heard of must not keep anyone from playing.
  const { player } = await api("POST", "/players", { ...newcomer, timeZone }).catch((error) =>
    codeOf(error) === "bad_request" ? api("POST", "/players", newcomer) : Promise.reject(error),
  );
  onCreated?.(player);
  // An extension or a proxy can drop the server's cookie although the browser accepts cookies.
  cookieLost = !(await api("GET", "/me")).player;
  if (cookieLost) throw new ApiError("unauthorized", NO_COOKIES);
  news.emit("player", player);
  return remember(player);
}

/** `navigator.cookieEnabled` does not know of a block on one site, so this tries one. */
function acceptsCookies() {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP
  document.cookie = "impatience_test=1; Max-Age=10; Path=/; SameSite=Lax";
  return document.cookie.includes("impatience_test=1");
}

/** @param {Player} player */
function remember(player) {
  if (player.id !== getPref("playingAs")[0]) signedOutRemotely = false;
  setPref("playingAs", [player.id, player.name]);
  return player;
}

/**
 * @param {string} id
 * @param {string} name
 */
function signOut(id, name) {
  setPref("playingAs", []);
  telling = explainSignOut(id, name, signedOutRemotely).finally(() => {
    telling = null;
  });
}
