/** @import { Friend } from "./types.js" */
import { followLive } from "../net/follow.js";
import { Emitter } from "../state/emitter.js";
import { withEachPlayer } from "../state/player.js";

/** @typedef {{ change: null }} FriendListEvents */

/**
 * The player's friends and requests. The server polls them for a follower, so they are followed only while observed.
 * @extends {Emitter<FriendListEvents>}
 */
export class FriendList extends Emitter {
  /** @type {Friend[] | null} Null until they have loaded. */
  rows = null;
  /** @type {unknown} Why they have not loaded, or may be out of date. */
  error = null;

  #follow;
  #observers = 0;
  /** @type {(() => void) | undefined} */
  #stop;

  /** @param {typeof followLive<{ friends: Friend[] }>} follow */
  constructor(follow) {
    super();
    this.#follow = follow;
  }

  /**
   * Calls the listener now and after each change.
   * @param {() => void} listener
   * @returns {() => void} Stops observing. Call it once.
   */
  observe(listener) {
    this.#observers++;
    if (this.#observers === 1) this.reload();
    const stop = this.on("change", listener);
    listener();
    return () => {
      stop();
      this.#observers--;
      if (this.#observers === 0) this.#stop?.();
    };
  }

  /** Starts again from nothing. Call it only while observing. */
  reload() {
    this.#stop?.();
    this.#stop = withEachPlayer((playerId) => {
      this.#set(playerId ? null : []);
      if (!playerId) return;
      return this.#follow(
        "friends",
        ({ friends }) => this.#set(friends),
        (error) => this.#set(this.rows, error),
        "/me/friends",
      );
    });
  }

  /** @param {string} playerId */
  find(playerId) {
    return this.rows?.find(({ player }) => player.id === playerId);
  }

  /**
   * Shows a change that the server has accepted, ahead of its next message.
   * @param {string} playerId
   * @param {Friend | null} row Null removes them.
   */
  replace(playerId, row) {
    if (!this.rows) return;
    const rows = this.rows.map((old) => (old.player.id === playerId ? row : old));
    if (!this.find(playerId)) rows.push(row);
    this.#set(rows.filter((each) => each !== null));
  }

  /**
   * @param {Friend[] | null} rows
   * @param {unknown} [error]
   */
  #set(rows, error = null) {
    this.rows = rows;
    this.error = error;
    this.emit("change", null);
  }
}

export const friendList = new FriendList(followLive);
