/** @import { Cause } from "../net/diagnosis.js" */
/** @import { Room, Status } from "../net/types.js" */

import { BoardFeed } from "../boards/feed.js";
import { api } from "../net/api.js";
import { Diagnosis } from "../net/diagnosis.js";
import { Socket } from "../net/socket.js";
import { Emitter } from "../state/emitter.js";

/** Races under way have a topic of their own, which no filter narrows. */
const RACING = "rooms?phase=racing";

/** @typedef {{ listed: Room[], racing: Room[], trouble: Cause | null }} FeedEvents */

/**
 * The public rooms, live. While the socket is down, each attempt to reconnect fetches the list over HTTP instead.
 * @extends {Emitter<FeedEvents>}
 */
export class RoomFeed extends Emitter {
  /** Shares the socket, so that the page needs only one. */
  boards = new BoardFeed((message) => this.#socket.send(message));
  #topic = "rooms";
  #diagnosis = new Diagnosis(() => this.#fetch());
  /** @type {Socket} */
  #socket = new Socket({
    path: () => "/api/v1/live",
    onStatus: (status) => this.#onStatus(status),
    onMessage: (message) => {
      this.boards.receive(message);
      if (message.type !== "rooms") return;
      if (message.topic === this.#topic) this.emit("listed", message.rooms);
      if (message.topic === RACING) this.emit("racing", message.rooms);
    },
  });

  /** @param {Record<string, string>} filters By the names of the route's query; an empty value means any. */
  filter(filters) {
    if (this.#topic !== RACING) this.#socket.send({ type: "unsubscribe", topic: this.#topic });
    const query = String(new URLSearchParams(Object.entries(filters).filter(([, value]) => value)));
    this.#topic = query ? `rooms?${query}` : "rooms";
    if (this.#socket.send({ type: "subscribe", topic: this.#topic })) return;
    this.#fetch().catch(() => this.emit("trouble", "away"));
  }

  close() {
    this.#socket.close();
  }

  /** @param {Status} status */
  async #onStatus(status) {
    this.boards.onStatus(status);
    if (status === "open") {
      for (const topic of new Set([this.#topic, RACING])) this.#socket.send({ type: "subscribe", topic });
      this.emit("trouble", null);
      return;
    }
    const cause = await this.#diagnosis.examine(this.#socket);
    if (this.#socket.status !== "open") this.emit("trouble", cause);
  }

  async #fetch() {
    const topic = this.#topic;
    /** @type {{ rooms: Room[] }} */
    const { rooms } = await api("GET", `/${topic}`);
    if (topic === this.#topic && this.#socket.status !== "open") this.emit("listed", rooms);
  }
}
