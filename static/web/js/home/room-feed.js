/** @import { Cause } from "../net/diagnosis.js" */
/** @import { Room, ServerMessages, Status } from "../net/types.js" */

import { api } from "../net/api.js";
import { Diagnosis } from "../net/diagnosis.js";
import { live } from "../net/live.js";
import { Emitter } from "../state/emitter.js";

/** @typedef {{ listed: Room[], racing: Room[], trouble: Cause | null }} FeedEvents */

/**
 * The public rooms, live. While the socket is down, each attempt to reconnect fetches the list over HTTP instead.
 * @extends {Emitter<FeedEvents>}
 */
export class RoomFeed extends Emitter {
  #topic = "rooms";
  #diagnosis = new Diagnosis(() => this.#fetch());
  #stopListing = this.#follow(this.#topic, "listed");
  #stops = [
    // Races under way have a topic of their own, which no filter narrows.
    this.#follow("rooms?phase=racing", "racing"),
    live.on("status", (status) => this.#onStatus(status)),
  ];

  constructor() {
    super();
    // The socket may have been down since before this page.
    if (live.trouble.failures > 0) this.#onStatus(live.status);
  }

  /** @param {Record<string, string>} filters By the names of the route's query; an empty value means any. */
  filter(filters) {
    const query = String(new URLSearchParams(Object.entries(filters).filter(([, value]) => value)));
    this.#topic = query ? `rooms?${query}` : "rooms";
    this.#stopListing();
    this.#stopListing = this.#follow(this.#topic, "listed");
    if (live.status !== "open") this.#fetch().catch(() => this.emit("trouble", "away"));
  }

  close() {
    for (const stop of [this.#stopListing, ...this.#stops]) stop();
  }

  /**
   * @param {string} topic
   * @param {"listed" | "racing"} event
   */
  #follow(topic, event) {
    return live.subscribe(topic, (/** @type {ServerMessages["rooms"]} */ { rooms }) =>
      this.emit(event, rooms),
    );
  }

  /** @param {Status} status */
  async #onStatus(status) {
    if (status === "open") return this.emit("trouble", null);
    const cause = await this.#diagnosis.examine(live.trouble);
    if (live.status !== "open") this.emit("trouble", cause);
  }

  async #fetch() {
    const topic = this.#topic;
    /** @type {{ rooms: Room[] }} */
    const { rooms } = await api("GET", `/${topic}`);
    if (topic === this.#topic && live.status !== "open") this.emit("listed", rooms);
  }
}
