// Numbers a racer's moves and gets each to the server once, as docs/contributors/protocol.md describes under
// "Sending moves".

/** @import { MoveMessage, Play } from "../net/types.js" */
/** @import { Slot } from "../state/recent.js" */
/** @import { SavedMove } from "./saved-moves.js" */

/** @typedef {Slot<SavedMove[]>} SavedMoves */
/** @typedef {(message: MoveMessage) => unknown} Send */

const RETRY_MS = { first: 400, longest: 3200 };

export class Outbox {
  /** @type {SavedMove[]} Acknowledged moves stay too, since a failover can lose them. */
  moves;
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
  #saved;

  /**
   * @param {string} raceId
   * @param {Send} send
   * @param {SavedMoves} [saved] where moves outlive the tab
   */
  constructor(raceId, send, saved) {
    this.#raceId = raceId;
    this.#send = send;
    this.#saved = saved;
    this.moves = saved?.get() ?? [];
  }

  /** The moves that the server has not acknowledged, in order. */
  get pending() {
    return this.moves.filter((move) => move.seq > this.#acked);
  }

  /** Whether a new move would have to wait here. */
  get stalled() {
    return !this.#open;
  }

  /**
   * @param {Play} move
   * @param {string} after names the position that it is made in
   */
  push(move, after) {
    const numbered = { ...move, after, seq: this.#acked + this.pending.length + 1 };
    this.moves.push(numbered);
    this.#saved?.set(this.moves);
    if (this.#open) this.#transmit(numbered);
  }

  /**
   * Takes the server's word for where the run is, and sends whatever lies beyond that.
   * @param {{seq: number, epoch: number}} board
   * @param {string} at names the board's position, as `push` was told of each
   * @returns {boolean} whether moves were dropped: a refused one and those behind it, or those of another line
   */
  resume({ seq, epoch }, at) {
    const refusal = this.#refusal;
    const failover = refusal?.code === "bad_seq" && seq < refusal.seq - 1;
    // Moves that came too late stay, unsent, so that the results can say how many there were.
    const late = refusal?.code === "not_racing";
    const refused = refusal !== null && !failover && !late;
    if (refused) this.moves = this.moves.filter((move) => move.seq < refusal.seq);
    // Moves that do not join up with the board belong to a line that another tab or device has left behind.
    const beyond = this.moves.find((move) => move.seq > seq);
    const astray = beyond !== undefined && (beyond.seq !== seq + 1 || beyond.after !== at);
    if (astray) this.moves = this.moves.filter((move) => move.seq <= seq);

    this.#refusal = null;
    this.#acked = seq;
    this.#epoch = epoch;
    this.#saved?.set(this.moves);
    if (late) this.pause();
    else this.#flush();
    return refused || astray;
  }

  /**
   * @param {number} seq
   * @returns {SavedMove[]} the moves that this is the first acknowledgement of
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

  /** @param {SavedMove} move */
  #transmit({ after: _, ...move }) {
    this.#send({ type: "move", raceId: this.#raceId, epoch: this.#epoch, ...move });
  }
}
