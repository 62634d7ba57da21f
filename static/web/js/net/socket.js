/** @import { ClientMessage, ServerMessage, Status } from "./types.js" */

import { fullURL } from "../state/site.js";
import { pollReadiness } from "./readiness.js";

const PING_EVERY_MS = 3000;
const ANSWER_WITHIN_MS = 6000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;

/** The close code for a device that has been signed out. */
export const SIGNED_OUT = 4505;

/** @type {Record<number, Status>} */
const ENDINGS = {
  4500: "moved",
  4501: "kicked",
  4502: "gone",
  4503: "left",
  4504: "forbidden",
  [SIGNED_OUT]: "forbidden",
};

/**
 * @typedef {object} SocketOptions
 * @property {(resume: boolean) => string} path `resume` is true when the socket is reconnecting by itself.
 * @property {number} [pingEveryMs]
 * @property {(message: ServerMessage) => void} onMessage
 * @property {(status: Status) => void} onStatus Also called after each failed attempt, and when the
 *   server is away for a new reason.
 */

/** A WebSocket that notices silence and reconnects until it is closed or the server says not to. */
export class Socket {
  /** @type {Status} */
  status = "connecting";
  /** Attempts in a row that ended before the server said anything. */
  failures = 0;
  /**
   * How the latest attempt ended: 1006 if it dropped or was refused, 0 if it went silent.
   * @type {number | null}
   */
  closeCode = null;

  #options;
  #resume = false;
  /** @type {WebSocket | null} */
  #ws = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} The next ping, or the next attempt. */
  #next;
  /** @type {ReturnType<typeof setTimeout> | undefined} Runs while the server owes an answer. */
  #deadline;
  /** @type {(() => void) | undefined} */
  #stopPolling;

  /** @param {SocketOptions} options */
  constructor(options) {
    this.#options = options;
    globalThis.addEventListener?.("online", this.#wake);
    globalThis.addEventListener?.("offline", this.#wake);
    globalThis.document?.addEventListener("visibilitychange", this.#wake);
    this.#connect();
  }

  /**
   * @param {ClientMessage} message
   * @returns {boolean} False when there is no connection and nothing was sent.
   */
  send(message) {
    if (this.status !== "open" || this.#ws?.readyState !== WebSocket.OPEN) return false;
    this.#ws.send(JSON.stringify(message));
    return true;
  }

  /** Connects afresh because the player asked, which takes the seat from any other tab. */
  reopen() {
    if (this.status === "closed") return;
    this.#resume = false;
    this.failures = 0;
    this.#connect();
    this.#report("connecting");
  }

  /** Connects again as if the link had dropped, for the snapshot that a new connection is sent. */
  refresh() {
    if (this.status !== "open") return;
    this.#connect();
    this.#report("reconnecting");
  }

  close() {
    this.#drop();
    this.status = "closed";
    globalThis.removeEventListener?.("online", this.#wake);
    globalThis.removeEventListener?.("offline", this.#wake);
    globalThis.document?.removeEventListener("visibilitychange", this.#wake);
  }

  /** Most drops are mended by the first attempt. Once one has failed, the next waits for the server. */
  #retry() {
    if (this.failures === 0) return this.#connect();
    this.#drop();
    this.#stopPolling = pollReadiness(
      () => this.#connect(),
      (status) => {
        // Only a 503 comes from the server itself. Otherwise the reason that it last gave is out of date.
        if (status !== 503) this.closeCode = 1006;
        this.#report(this.status);
      },
    );
  }

  #connect() {
    this.#drop();
    const ws = new WebSocket(fullURL(this.#options.path(this.#resume)).replace(/^http/, "ws"));
    this.#ws = ws;
    ws.onopen = () => this.#ping();
    ws.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    ws.onclose = ({ code }) => this.#lost(code);
    this.#expectAnswer();
  }

  #ping() {
    // Sending on a socket that is closing logs an error.
    if (this.#ws?.readyState === WebSocket.OPEN)
      this.#ws.send(JSON.stringify({ type: "ping", t: Math.floor(performance.now()) }));
    this.#expectAnswer();
    this.#pingLater();
  }

  #pingLater() {
    clearTimeout(this.#next);
    this.#next = setTimeout(() => this.#ping(), this.#options.pingEveryMs ?? PING_EVERY_MS);
  }

  // The wait starts at a ping, not at the last frame, so a background tab's slowed timers are not taken for silence.
  #expectAnswer() {
    this.#deadline ??= setTimeout(() => this.#lost(0), ANSWER_WITHIN_MS);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    if (message.type === "ack") this.#pingLater();
    // An error can be the whole of a refused connection, so it does not count as being let in.
    if (this.status !== "open" && message.type !== "error") {
      this.#resume = true;
      this.failures = 0;
      this.closeCode = null;
      this.#report("open");
    }
    this.#options.onMessage(message);
  }

  /** @param {number} code */
  #lost(code) {
    this.#drop();
    this.closeCode = code;
    if (code >= 4500) {
      this.#report(ENDINGS[code] ?? "gone");
      return;
    }
    if (this.status !== "open") this.failures++;
    const ceiling = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures);
    this.#next = setTimeout(() => this.#retry(), ceiling * (0.5 + Math.random() / 2));
    this.#report(this.#resume ? "reconnecting" : "connecting");
  }

  // Closing a dead link can take minutes, so the socket is disowned rather than waited for.
  #drop() {
    this.#stopPolling?.();
    clearTimeout(this.#next);
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    if (!this.#ws) return;
    this.#ws.onopen = this.#ws.onmessage = this.#ws.onclose = null;
    this.#ws.close();
    this.#ws = null;
  }

  #wake = () => {
    if (globalThis.document?.hidden) return;
    if (this.status === "open") this.#ping();
    else if (!this.#ws && (this.status === "connecting" || this.status === "reconnecting")) this.#retry();
  };

  /** @param {Status} status */
  #report(status) {
    this.status = status;
    this.#options.onStatus(status);
  }
}
