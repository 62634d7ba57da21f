// Numbers a racer's moves and gets each to the server once, as docs/protocol.md describes under
// "Sending moves".

/** @import { MoveMessage, Play } from "../net/types.js" */

/**
 * @typedef {Play & {seq: number}} NumberedMove
 * @typedef {Pick<Storage, "getItem" | "setItem">} MoveStorage
 * @typedef {(message: MoveMessage) => unknown} Send
 */

const STORAGE_KEY = "impatience.moves";
const RETRY_MS = { first: 400, longest: 3200 };

export class Outbox {
  /** @type {NumberedMove[]} Acknowledged moves stay too, since a failover can lose them. */
  #moves;
  #acked = 0;
  #epoch = 0;
  /** False until a board says where the server is, and while waiting to retry. */
  #open = false;
  /** @type {{seq: number, code: string} | null} A refusal whose board has yet to arrive. */
  #refusal = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #retryMs = RETRY_MS.first;
  #raceId;
  #send;
  #storage;

  /**
   * @param {string} raceId
   * @param {Send} send
   * @param {MoveStorage | null} storage where moves outlive a reload
   */
  constructor(raceId, send, storage) {
    this.#raceId = raceId;
    this.#send = send;
    this.#storage = storage;
    this.#moves = this.#load();
  }

  /** The moves that the server has not acknowledged, in order. */
  get pending() {
    return this.#moves.filter((move) => move.seq > this.#acked);
  }

  /** Whether a new move would have to wait here. */
  get stalled() {
    return !this.#open;
  }

  /** @param {Play} move */
  push(move) {
    const numbered = { ...move, seq: this.#acked + this.pending.length + 1 };
    this.#moves.push(numbered);
    this.#save();
    if (this.#open) this.#transmit(numbered);
  }

  /**
   * Takes the server's word for where the run is, and sends whatever lies beyond that.
   * @param {{seq: number, epoch: number}} board
   * @returns {boolean} whether a refused move was dropped, with those behind it
   */
  resume({ seq, epoch }) {
    const refusal = this.#refusal;
    const failover = refusal?.code === "bad_seq" && seq < refusal.seq - 1;
    const refused = refusal !== null && !failover;
    if (refused) this.#moves = this.#moves.filter((move) => move.seq < refusal.seq);
    // Moves that do not join up with the board belong to a line that another tab has left behind.
    if (!this.#moves.some((move) => move.seq === seq || move.seq === seq + 1)) this.#moves = [];

    this.#refusal = null;
    this.#acked = seq;
    this.#epoch = epoch;
    this.#save();
    this.#flush();
    return refused;
  }

  /**
   * @param {number} seq
   * @returns {NumberedMove[]} the moves that this is the first acknowledgement of
   */
  acknowledge(seq) {
    const stored = this.pending.filter((move) => move.seq <= seq);
    this.#acked += stored.length;
    this.#retryMs = RETRY_MS.first;
    return stored;
  }

  /**
   * @param {number} seq
   * @param {string} code
   */
  fail(seq, code) {
    if (code !== "unavailable" && code !== "rate_limited") {
      this.#refusal ??= { seq, code };
    } else if (this.#open) {
      this.#open = false;
      this.#retry = setTimeout(() => this.#flush(), this.#retryMs);
      this.#retryMs = Math.min(this.#retryMs * 2, RETRY_MS.longest);
    }
  }

  /** Holds every move until the next board. */
  pause() {
    clearTimeout(this.#retry);
    this.#open = false;
  }

  #flush() {
    clearTimeout(this.#retry);
    this.#open = true;
    for (const move of this.pending) this.#transmit(move);
  }

  /** @param {NumberedMove} move */
  #transmit(move) {
    this.#send({ type: "move", raceId: this.#raceId, epoch: this.#epoch, ...move });
  }

  /** @returns {NumberedMove[]} */
  #load() {
    try {
      const saved = JSON.parse(this.#storage?.getItem(STORAGE_KEY) ?? "null");
      return saved?.raceId === this.#raceId && Array.isArray(saved.moves) ? saved.moves : [];
    } catch {
      return [];
    }
  }

  #save() {
    try {
      this.#storage?.setItem(STORAGE_KEY, JSON.stringify({ raceId: this.#raceId, moves: this.#moves }));
    } catch {
      // Storage that is full or forbidden costs only the moves in flight at a reload.
    }
  }
}
