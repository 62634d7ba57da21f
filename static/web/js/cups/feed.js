/** @import { CupAnswer, CupView, You } from "./types.js" */
import { api } from "../net/api.js";
import { followLive } from "../net/follow.js";
import { Emitter } from "../state/emitter.js";
import { getPref } from "../state/prefs.js";

export const PAGE_SIZE = 50;
/** A thousand open pages must not all ask for their own row each time that the table changes. */
const OWN_ROW_EVERY_MS = 10_000;

/** @typedef {{ change: null }} CupFeedEvents */

/**
 * The path of a page of a table.
 * @param {string} path
 * @param {string} cursor Empty for the first.
 */
export function paged(path, cursor) {
  return `${path}?${new URLSearchParams({ limit: String(PAGE_SIZE), ...(cursor && { cursor }) })}`;
}

/**
 * A cup as it changes, with one page of its table and the viewer's own part. The live topic is the same for everyone,
 * so that part is fetched.
 * @extends {Emitter<CupFeedEvents>}
 */
export class CupFeed extends Emitter {
  /** @type {CupView} */
  view;
  /** @type {unknown} Why the view may be out of date. */
  error = null;

  /** @type {You | null} */
  #you;
  #clockOffset;
  #cursor = "";
  #asked = 0;
  /** @type {(() => void) | undefined} */
  #unfollow;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #ownRowTimer;

  /** @param {CupAnswer} first */
  constructor(first) {
    super();
    this.view = first;
    this.inviteUrl = first.inviteUrl;
    this.#you = first.you;
    // The wall clock, unlike the monotonic one, runs on while a device sleeps.
    this.#clockOffset = first.now - Date.now();
  }

  get cup() {
    return this.view.cup;
  }

  get path() {
    return `/cups/${this.cup.id}`;
  }

  /** @returns {string | undefined} */
  get me() {
    return getPref("playingAs")[0];
  }

  /** @returns {You} */
  get you() {
    const { standings, size } = this.view;
    const fetched = this.#you?.standing?.player.id === this.me ? this.#you : null;
    const listed = standings.find(({ player }) => player.id === this.me);
    const elsewhere = standings.length < size ? fetched?.standing : null;
    return {
      organiser: Boolean(this.me) && this.cup.organiser?.id === this.me,
      standing: listed ?? elsewhere ?? null,
      attempts: fetched?.attempts ?? [],
    };
  }

  /** The server's time. */
  now() {
    return Date.now() + this.#clockOffset;
  }

  /** @param {string} cursor The page of the table to follow. */
  follow(cursor) {
    this.#unfollow?.();
    this.#cursor = cursor;
    this.#unfollow = followLive(
      paged(`cups/${this.cup.id}`, cursor),
      (/** @type {CupView} */ view) => this.#receive(view),
      (error) => this.#report(error),
    );
  }

  /**
   * Asks the server for a change, and shows its effect without waiting for the socket.
   * @param {"POST" | "PUT" | "PATCH" | "DELETE"} method
   * @param {string} route Under the cup's.
   * @param {object} [body]
   */
  async change(method, route, body) {
    await api(method, this.path + route, body);
    await this.refresh();
  }

  async refresh() {
    const [asked, shown, cursor] = [++this.#asked, this.view, this.#cursor];
    try {
      /** @type {CupAnswer} */
      const answer = await api("GET", paged(this.path, cursor));
      if (asked !== this.#asked) return;
      this.#you = answer.you;
      // Whatever the socket said meanwhile is at least as new.
      if (this.view === shown && this.#cursor === cursor) this.view = answer;
      this.#report(null);
    } catch (error) {
      this.#report(error);
    }
  }

  close() {
    this.#unfollow?.();
    clearTimeout(this.#ownRowTimer);
  }

  /** @param {CupView} view */
  #receive(view) {
    const movedOn = view.cup.state !== this.cup.state;
    this.view = view;
    const { standing } = this.you;
    if (standing && !view.standings.includes(standing)) this.#refreshSoon(movedOn ? 0 : OWN_ROW_EVERY_MS);
    else if (standing && this.#you) this.#you.standing = standing;
    this.#report(null);
  }

  /** @param {number} delayMs */
  #refreshSoon(delayMs) {
    if (this.#ownRowTimer && delayMs > 0) return;
    clearTimeout(this.#ownRowTimer);
    this.#ownRowTimer = setTimeout(() => {
      this.#ownRowTimer = undefined;
      this.refresh();
    }, delayMs);
  }

  /** @param {unknown} error */
  #report(error) {
    this.error = error;
    this.emit("change", null);
  }
}
