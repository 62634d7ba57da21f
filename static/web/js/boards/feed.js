/** @import { BoardPage, ClientMessage, ServerMessage, Status } from "../net/types.js" */
import { api } from "../net/api.js";
import { Socket } from "../net/socket.js";
import { Emitter } from "../state/emitter.js";

const RETRY_MS = 2000;

/** @typedef {{ live: boolean }} FeedEvents */
/** @typedef {{ onPage(page: BoardPage): void, onError(error: unknown): void, heard: boolean }} Follower */

/**
 * Leaderboards over a live socket. Each is also fetched over HTTP, which stands in while the socket is down.
 * @extends {Emitter<FeedEvents>}
 */
export class BoardFeed extends Emitter {
  /** @type {Map<string, Follower>} */
  #followers = new Map();
  #send;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  /** @param {(message: ClientMessage) => unknown} send */
  constructor(send) {
    super();
    this.#send = send;
  }

  /**
   * A topic has one follower at a time.
   * @param {string} topic
   * @param {Follower["onPage"]} onPage
   * @param {Follower["onError"]} onError
   * @returns {() => void} Stops following.
   */
  follow(topic, onPage, onError) {
    const follower = { onPage, onError, heard: false };
    this.#followers.set(topic, follower);
    this.#send({ type: "subscribe", topic });
    this.#fetch(topic, follower);
    return () => {
      if (this.#followers.get(topic) !== follower) return;
      this.#followers.delete(topic);
      this.#send({ type: "unsubscribe", topic });
    };
  }

  /** @param {ServerMessage} message */
  receive(message) {
    if (message.type === "leaderboard") {
      const follower = this.#followers.get(message.topic);
      if (!follower) return;
      follower.heard = true;
      follower.onPage(message);
    } else if (message.type === "error" && ["unavailable", "rate_limited"].includes(message.code)) {
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.#subscribe(), RETRY_MS);
    }
  }

  /** @param {Status} status */
  onStatus(status) {
    this.emit("live", status === "open");
    if (status === "open") return this.#subscribe();
    for (const [topic, follower] of this.#followers) {
      follower.heard = false;
      this.#fetch(topic, follower);
    }
  }

  #subscribe() {
    for (const [topic, { heard }] of this.#followers) if (!heard) this.#send({ type: "subscribe", topic });
  }

  /**
   * @param {string} topic
   * @param {Follower} follower
   */
  #fetch(topic, follower) {
    // Whatever the socket has said is at least as new.
    const wanted = () => this.#followers.get(topic) === follower && !follower.heard;
    api("GET", `/${topic}`).then(
      (page) => wanted() && follower.onPage(page),
      (error) => wanted() && follower.onError(error),
    );
  }
}

/** A feed with a socket of its own. */
export function openBoardFeed() {
  const feed = new BoardFeed((message) => socket.send(message));
  /** @type {Socket} */
  const socket = new Socket({
    path: () => "/api/v1/live",
    onMessage: (message) => feed.receive(message),
    onStatus: (status) => feed.onStatus(status),
  });
  return { feed, close: () => socket.close() };
}
