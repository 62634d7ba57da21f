/** @import { InboxContent, InboxEntry } from "./types.js" */
import { Emitter } from "../state/emitter.js";
import { getPref, setPref } from "../state/prefs.js";
import { describeCupNews } from "./words.js";

/** What was already waiting when the tab opened is news only if it is this recent. */
const RECENT_MS = 5 * 60_000;
/** More than an inbox can hold. */
const SEEN_KEPT = 200;

/** @typedef {{ change: null }} InboxEvents */

/**
 * The invitations, friend requests and news of cups that wait for the player, and which of them are new.
 * @extends {Emitter<InboxEvents>}
 */
export class Inbox extends Emitter {
  /** @type {unknown} Why it has not loaded. */
  error = null;

  /** @type {InboxContent | null} */
  #content = null;
  /** @type {Set<string>} The keys of what was already old when the tab opened. */
  #old = new Set();
  /** @type {Set<string>} The keys of what this tab has answered, which a message in flight may still hold. */
  #answered = new Set();

  get loaded() {
    return this.#content !== null;
  }

  /** @param {InboxContent | null} content The whole inbox, or null when the player changes. */
  update(content) {
    const first = !this.loaded;
    this.#content = content;
    this.error = null;
    if (first) {
      const old = this.entries().filter(({ at }) => Date.now() - at > RECENT_MS);
      this.#old = new Set(old.map(({ key }) => key));
    }
    this.emit("change", null);
  }

  /** @param {unknown} error */
  fail(error) {
    this.error = error;
    this.emit("change", null);
  }

  /** @returns {InboxEntry[]} Newest first. */
  entries() {
    const { items = [], requests = [] } = this.#content ?? {};
    /** @type {InboxEntry[]} */
    const entries = requests.map(({ player, at }) => ({
      kind: "request",
      key: `${player.id}.${at}`,
      from: player,
      at,
    }));
    for (const item of items.filter(({ expiresAt }) => expiresAt > Date.now())) {
      const { id: key, kind, from, roomCode, cupId, at } = item;
      const text = describeCupNews(item);
      // A league's next cup is made as the last one ends, so its alert would cover the podium.
      const quiet = kind === "cup_next";
      if (cupId && text) entries.push({ kind: "cup", key, from, at, cupId, text, quiet });
      else if (kind === "invitation" && from && roomCode) entries.push({ kind, key, from, at, roomCode });
    }
    return entries.filter(({ key }) => !this.#answered.has(key)).sort((a, b) => b.at - a.at);
  }

  /** The entries that deserve an alert: of those that may raise one, all that no tab of this browser has put off. */
  news() {
    const seen = getPref("inboxSeen");
    const loud = this.entries().filter((entry) => !(entry.kind === "cup" && entry.quiet));
    return loud.filter(({ key }) => !this.#old.has(key) && !seen.includes(key));
  }

  /** Ends the alert for all that is waiting now, in every tab. It stays in the inbox. */
  markSeen() {
    const keys = this.news().map(({ key }) => key);
    if (keys.length > 0) setPref("inboxSeen", [...getPref("inboxSeen"), ...keys].slice(-SEEN_KEPT));
  }

  /**
   * Takes out entries that have been answered, ahead of the server's next message.
   * @param {(entry: InboxEntry) => boolean} answered
   */
  remove(answered) {
    for (const { key } of this.entries().filter(answered)) this.#answered.add(key);
    this.emit("change", null);
  }
}

export const inbox = new Inbox();
