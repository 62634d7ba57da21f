/** @import { ErrorMessage, ServerMessage, Status } from "./types.js" */
import { Emitter } from "../state/emitter.js";
import { getPref, onPref } from "../state/prefs.js";
import { apiEvents } from "./api.js";
import { SIGNED_OUT, Socket } from "./socket.js";

/** Every open tab has this socket, so it pings less often than a race's. */
const PING_EVERY_MS = 15_000;
const RETRY_MS = 2000;
/** An unused socket waits this long for the next page to want it. */
const LINGER_MS = 5000;
const TEMPORARY_ERRORS = ["unavailable", "rate_limited", "internal"];

/**
 * @typedef {object} Subscriber
 * @property {(message: never) => void} onMessage
 * @property {(error: ErrorMessage) => void} [onRefused]
 */

/**
 * @typedef {object} Topic
 * @property {Set<Subscriber>} subscribers
 * @property {ServerMessage} [latest]
 * @property {ReturnType<typeof setTimeout>} [retry]
 */

/** @typedef {{ status: Status }} LiveEvents */

/**
 * The live socket, shared by every module that follows a topic. It is open while any topic has a subscriber.
 * @extends {Emitter<LiveEvents>}
 */
export class LiveSocket extends Emitter {
  /** @type {Map<string, Topic>} */
  #topics = new Map();
  /** @type {Socket | null} */
  #socket = null;
  /** @type {string | undefined} */
  #playerId;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #linger;

  /** A big screen's id, which opens a private site's socket to a display that has no player. */
  screenId = "";

  /** @returns {Status} */
  get status() {
    return this.#socket?.status ?? "closed";
  }

  /** How many attempts to connect have failed in a row, and how the last one ended. */
  get trouble() {
    return { failures: this.#socket?.failures ?? 0, closeCode: this.#socket?.closeCode ?? null };
  }

  /**
   * Follows a topic, through reconnects. Neither listener is called before this returns.
   * @template {ServerMessage} M
   * @param {string} name
   * @param {(message: M) => void} onMessage Gets the topic's whole content, now and after each change.
   * @param {Subscriber["onRefused"]} [onRefused] Gets an error that a retry would not cure.
   * @returns {() => void} Unsubscribes.
   */
  subscribe(name, onMessage, onRefused) {
    const subscriber = { onMessage, onRefused };
    const topic = this.#topics.get(name) ?? this.#add(name);
    topic.subscribers.add(subscriber);
    const { latest } = topic;
    queueMicrotask(() => {
      if (latest && latest === topic.latest && topic.subscribers.has(subscriber))
        onMessage(/** @type {M} */ (latest));
    });
    return () => {
      const wasSubscribed = topic.subscribers.delete(subscriber);
      if (wasSubscribed && topic.subscribers.size === 0) this.#remove(name, topic);
    };
  }

  /**
   * Says who the browser is. The server reads the cookie only as a socket opens, so a change needs a new one.
   * @param {string | undefined} playerId
   */
  setPlayer(playerId) {
    if (playerId === this.#playerId) return;
    this.#playerId = playerId;
    this.#socket?.reopen();
  }

  /** @param {string} name */
  #add(name) {
    /** @type {Topic} */
    const topic = { subscribers: new Set() };
    this.#topics.set(name, topic);
    clearTimeout(this.#linger);
    this.#socket ??= new Socket({
      path: () => `/api/v1/live${this.screenId && `?screen=${this.screenId}`}`,
      pingEveryMs: PING_EVERY_MS,
      onMessage: (message) => this.#receive(message),
      onStatus: (status) => this.#onStatus(status),
    });
    this.#request(name);
    return topic;
  }

  /**
   * @param {string} name
   * @param {Topic} topic
   */
  #remove(name, topic) {
    clearTimeout(topic.retry);
    this.#topics.delete(name);
    this.#socket?.send({ type: "unsubscribe", topic: name });
    if (this.#topics.size > 0) return;
    this.#linger = setTimeout(() => {
      this.#socket?.close();
      this.#socket = null;
    }, LINGER_MS);
  }

  /** @param {string} name */
  #request(name) {
    this.#socket?.send({ type: "subscribe", topic: name });
  }

  /** @param {Status} status */
  #onStatus(status) {
    for (const [name, topic] of this.#topics) {
      clearTimeout(topic.retry);
      topic.latest = undefined;
      this.#request(name);
    }
    this.emit("status", status);
    if (status === "forbidden") this.#startOver();
  }

  /** The player has been signed out, deleted or banned. The public topics are still theirs to follow. */
  #startOver() {
    const socket = this.#socket;
    apiEvents.emit("signedOut", { remotely: socket?.closeCode === SIGNED_OUT });
    setTimeout(() => socket?.status === "forbidden" && socket.reopen(), RETRY_MS);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const name = ("topic" in message && message.topic) || message.type;
    const topic = this.#topics.get(name);
    if (!topic) return;
    if (message.type !== "error") {
      topic.latest = message;
      for (const { onMessage } of [...topic.subscribers]) onMessage(/** @type {never} */ (message));
    } else if (TEMPORARY_ERRORS.includes(message.code)) {
      clearTimeout(topic.retry);
      topic.retry = setTimeout(() => this.#request(name), RETRY_MS);
    } else {
      for (const { onRefused } of [...topic.subscribers]) onRefused?.(message);
    }
  }
}

/** This tab's live socket. */
export const live = new LiveSocket();

live.setPlayer(getPref("playingAs")[0]);
onPref("playingAs", ([playerId]) => live.setPlayer(playerId));
