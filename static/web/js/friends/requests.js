// Changes to who is the player's friend, and whom they block. Each rejects with an error that is fit to show.
/** @import { Player } from "../net/types.js" */
/** @import { Friend } from "./types.js" */

import { ensurePlayer } from "../app/identity.js";
import { api } from "../net/api.js";
import { getPref, setPref } from "../state/prefs.js";
import { confirmDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { friendList } from "./friend-list.js";
import { inbox } from "./inbox.js";

/**
 * Sends a request, or accepts theirs.
 * @param {Player} player
 */
export async function befriend({ id, name }) {
  await ensurePlayer();
  /** @type {{ friend: Friend }} */
  const { friend } = await api("PUT", `/me/friends/${id}`);
  friendList.replace(id, friend);
  inbox.remove(({ kind, from }) => kind === "request" && from.id === id);
  toast(friend.state === "friends" ? `You and ${name} are now friends` : `Friend request sent to ${name}`);
}

/**
 * Withdraws a request, or declines theirs.
 * @param {Player} player
 */
export async function dropRequest({ id }) {
  await api("DELETE", `/me/friends/${id}`);
  forget(id);
}

/** @param {Player} player */
export async function unfriend(player) {
  const sure = await confirmDialog({
    title: `Remove ${player.name}?`,
    body: "You will no longer see each other online or send invitations. They are not told.",
    confirm: "Remove friend",
  });
  if (sure) await dropRequest(player);
}

/** @param {Player} player */
export async function block({ id, name }) {
  const sure = await confirmDialog({
    title: `Block ${name}?`,
    body: "You will not get their requests, invitations or chat, and Play now will keep you apart. Any friendship ends. They are not told.",
    confirm: "Block",
  });
  if (!sure) return;
  await api("PUT", `/me/blocks/${id}`);
  forget(id);
  setPref("blockedPlayers", [id, ...othersBlocked(id)]);
  toast(`${name} is blocked`);
}

/** @param {Player} player */
export async function unblock({ id, name }) {
  const sure = await confirmDialog({
    title: `Unblock ${name}?`,
    body: "You will see their chat again, and they can ask to be your friend.",
    confirm: "Unblock",
  });
  if (!sure) return;
  await api("DELETE", `/me/blocks/${id}`);
  setPref("blockedPlayers", othersBlocked(id));
  toast(`${name} is unblocked`);
}

/** Fetches whom the player blocks, and updates this browser's copy of their ids. */
export async function loadBlocked() {
  /** @type {{ blocks: { player: Player }[] }} */
  const { blocks } = await api("GET", "/me/blocks");
  const ids = blocks.map(({ player }) => player.id);
  if (String(ids) !== String(getPref("blockedPlayers"))) setPref("blockedPlayers", ids);
  return blocks.map(({ player }) => player);
}

/** @param {string} playerId */
function othersBlocked(playerId) {
  return getPref("blockedPlayers").filter((id) => id !== playerId);
}

/** @param {string} playerId */
function forget(playerId) {
  friendList.replace(playerId, null);
  inbox.remove(({ from }) => from?.id === playerId);
}
