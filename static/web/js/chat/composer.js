// The player's side of a room's chat, with no DOM: what they are typing, what they have sent that the server has yet
// to show, and how far they have read. docs/contributors/protocol.md describes the exchange under "Sending chat".
/** @import { RoomSession } from "../net/session.js" */
/** @import { ChatLine, ErrorMessage } from "../net/types.js" */
/** @import { Slot } from "../state/recent.js" */

import { Emitter } from "../state/emitter.js";

export const MOST_WAITING = 5;
/** How many of a room's lines the server keeps, and so how far back it can recognise a repeat. */
const SERVER_KEEPS = 50;
const RESEND_AFTER_MS = 2000;
const RETRYABLE = ["rate_limited", "unavailable"];

/**
 * @typedef {object} UnsentLine
 * @property {string} key
 * @property {string} text
 * @property {number} [after] The id of the room's latest line when this was first sent.
 * @property {string} [reason] Why the last try failed.
 * @property {boolean} [refused] It is not tried again.
 */

/** @typedef {{ change: undefined }} ComposerEvents */
/** @typedef {{ draft: string, unsent: UnsentLine[], readUpTo: number }} SavedChat */

/**
 * One for each visit to a room, whichever panels show it.
 * @extends {Emitter<ComposerEvents>}
 */
export class Composer extends Emitter {
  draft = "";
  /** @type {UnsentLine[]} Oldest first. They go one at a time, which keeps them in order. */
  unsent = [];
  /** The id of the last line that was seen. */
  readUpTo = 0;

  /** @type {{ line: UnsentLine, at: number } | null} */
  #lastTry = null;
  #session;
  #saved;

  /**
   * @param {RoomSession} session
   * @param {Slot<SavedChat>} saved
   */
  constructor(session, saved) {
    super();
    this.#session = session;
    this.#saved = saved;
    Object.assign(this, saved.get());
    this.#onLines(session.chat);
    session.on("chat", ({ lines }) => this.#onLines(lines));
    session.on("error", (error) => this.#onError(error));
    // A pong shows that the link works, and follows the history that a new connection is sent.
    session.on("pong", () => this.#sendNext());
  }

  /** @param {string} text */
  type(text) {
    this.draft = text;
    this.#changed();
  }

  /** @returns {boolean} False, with the draft left as it is, if too many lines are waiting. */
  send() {
    if (this.unsent.length >= MOST_WAITING) return false;
    const text = this.draft.trim();
    // crypto.randomUUID is missing over plain HTTP; getRandomValues is not.
    if (text) this.unsent.push({ key: crypto.getRandomValues(new Uint32Array(2)).join("-"), text });
    this.type("");
    this.#sendNext();
    return true;
  }

  /**
   * Returns a refused line to the draft.
   * @param {string} key
   */
  edit(key) {
    const line = this.unsent.find((each) => each.key === key);
    this.unsent = this.unsent.filter((each) => each !== line);
    this.type([line?.text, this.draft].filter(Boolean).join(" "));
  }

  /** @param {number} id */
  markRead(id) {
    if (id <= this.readUpTo) return;
    this.readUpTo = id;
    this.#save();
  }

  #sendNext() {
    const line = this.unsent.find(({ refused }) => !refused);
    if (!line || this.#session.status !== "open") return;
    if (this.#lastTry?.line === line && performance.now() - this.#lastTry.at < RESEND_AFTER_MS) return;
    const { chat } = this.#session;
    const after = line.after ?? chat.at(-1)?.id ?? 0;
    line.after = after;
    if (chat.filter(({ id }) => id > after).length >= SERVER_KEEPS) {
      Object.assign(line, {
        refused: true,
        reason: "This may not have been sent, and the chat has moved on.",
      });
    } else {
      this.#lastTry = { line, at: performance.now() };
      this.#session.send({ type: "say", text: line.text, key: line.key });
    }
    this.#changed();
  }

  /** @param {ChatLine[]} lines */
  #onLines(lines) {
    const mine = lines.filter(({ playerId }) => playerId === this.#session.me);
    /** @param {UnsentLine} sent */
    const arrived = ({ key, after = Number.POSITIVE_INFINITY, refused }) =>
      // A node of an earlier release drops the key.
      mine.some((line) => (line.key ? line.key === key : !refused && line.id > after));
    if (!this.unsent.some(arrived)) return;
    this.unsent = this.unsent.filter((line) => !arrived(line));
    this.#changed();
    this.#sendNext();
  }

  /** @param {ErrorMessage} error */
  #onError({ key, code, message }) {
    const line = this.unsent.find((each) => each.key === key);
    if (!line) return;
    Object.assign(line, { reason: message, refused: !RETRYABLE.includes(code) });
    this.#changed();
    this.#sendNext();
  }

  #changed() {
    this.#save();
    this.emit("change", undefined);
  }

  #save() {
    const { draft, unsent, readUpTo } = this;
    this.#saved.set({ draft, unsent, readUpTo });
  }
}
