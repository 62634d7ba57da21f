/** @import { AckMessage, BoardMessage, Play } from "../net/types.js" */
/** @import { SavedMoves, Send } from "./outbox.js" */
import { placesOf, shapeFor } from "../cards/places.js";
import { cardsOf, isDeadEnd, isLegal, lineAfter, openMatches, positionAfter } from "../cards/position.js";
import { Outbox } from "./outbox.js";

/** @typedef {{ line: Play[], resigned: boolean }} History The plays that lead from the opening to a position. */

/**
 * One racer's game as they should see it: the position that the server has confirmed, with their
 * unacknowledged moves played on top.
 */
export class Run {
  /** @type {string[][]} The cards at each place, in the order of cards/places.js. */
  places = [];
  /** @type {string[][]} The sets of cards that can be removed now. */
  plays = [];
  /** @type {BoardMessage["hint"]} The answer to a hint, until the next move. */
  hint = null;
  /** @type {BoardMessage["rescued"]} The outcome of a rescue, until the next move. */
  rescued = null;
  /** The fewest cards left since the last board. */
  bestLeft = 0;
  frozenUntil = 0;
  /** Whether the last board took back moves that had been shown. */
  rolledBack = false;
  /** What the next hint, and the next rescue, would cost. */
  hintFreezeMs = 0;
  rescueFreezeMs = 0;

  /** @type {History} */
  #confirmed;
  /** @type {History} */
  #predicted;
  #stuck = false;
  #outbox;
  #now;

  /**
   * @param {BoardMessage} board
   * @param {object} link
   * @param {Send} link.send
   * @param {() => number} link.now the server's clock
   * @param {SavedMoves} [link.saved]
   */
  constructor(board, { send, now, saved }) {
    this.rules = board.mechanics;
    this.opening = board.opening;
    this.position = board.opening;
    this.shape = shapeFor(board.opening, board.mechanics);
    this.#confirmed = this.#predicted = { line: [], resigned: false };
    this.#outbox = new Outbox(board.raceId, send, saved);
    this.#now = now;
    this.onBoard(board);
  }

  get piles() {
    return this.position.piles;
  }

  get left() {
    return cardsOf(this.position).length;
  }

  /** The plays that lead from the opening to the position. */
  get line() {
    return this.#predicted.line;
  }

  /** @returns {"racing" | "cleared" | "resigned"} */
  get state() {
    if (this.left === 0) return "cleared";
    return this.#predicted.resigned ? "resigned" : "racing";
  }

  get deadEnd() {
    return this.state === "racing" && this.#stuck;
  }

  /** How many moves the server has yet to acknowledge. */
  get waiting() {
    return this.#outbox.pending.length;
  }

  /** Whether moves are being held back, for want of a connection or of the server's store. */
  get stalled() {
    return this.#outbox.stalled;
  }

  /** A hint or rescue is on its way, and any move behind it would run into its freeze. */
  get asking() {
    return this.#outbox.pending.some(isAid);
  }

  /** Whether a hint or rescue has been taken, as far as this browser knows. */
  get aided() {
    return this.#outbox.moves.some(isAid);
  }

  get frozen() {
    return this.#now() < this.frozenUntil;
  }

  /** Whether the cards can be touched. */
  get free() {
    return this.state === "racing" && !this.frozen && !this.asking;
  }

  /** @param {Play} move */
  allows(move) {
    const { action } = move;
    if (action === "resign") return this.state === "racing";
    if (!this.free) return false;
    switch (action) {
      case "remove":
      case "draw":
      case "shift":
        return isLegal(this.position, move, this.rules);
      case "undo":
      case "restart":
        return this.line.length > 0;
      // These two lock the cards until they are answered, so they are never left to wait.
      case "rescue":
        return this.deadEnd && !this.stalled;
      case "hint":
        return !this.stalled;
      default:
        return false;
    }
  }

  /**
   * Makes a move at once and sends it.
   * @param {Play} move
   * @returns {boolean} false, with nothing sent, if the move is not allowed
   */
  play(move) {
    if (!this.allows(move)) return false;
    this.#outbox.push(move, markOf(this.line));
    this.#predict();
    return true;
  }

  /** @param {BoardMessage} board */
  onBoard(board) {
    this.#confirmed = { line: board.line, resigned: board.state === "resigned" };
    this.hint = board.hint ?? null;
    this.rescued = board.rescued ?? null;
    this.frozenUntil = board.frozenUntil ?? 0;
    this.hintFreezeMs = board.hintFreezeMs;
    this.rescueFreezeMs = board.rescueFreezeMs;
    this.bestLeft = Number.POSITIVE_INFINITY;
    this.rolledBack = this.#outbox.resume(board, markOf(board.line));
    this.#predict();
  }

  /** @param {AckMessage} ack */
  onAck(ack) {
    const stored = this.#outbox.acknowledge(ack.seq);
    if (stored.length === 0) return;
    for (const move of stored) this.#confirmed = this.#after(this.#confirmed, move);
    if (ack.rescued) {
      this.#confirmed = { ...this.#confirmed, line: this.#confirmed.line.slice(0, ack.rescued.kept) };
    }
    this.rescueFreezeMs = ack.rescueFreezeMs ?? this.rescueFreezeMs;
    this.hint = ack.hint ?? null;
    this.rescued = ack.rescued ?? null;
    this.frozenUntil = ack.frozenUntil ?? this.frozenUntil;
    this.#predict();
  }

  /** @param {{code: string, seq?: number | null}} error */
  onError({ code, seq }) {
    if (seq) this.#outbox.fail(seq, code);
  }

  /** Stops sending until the next board, for when the connection is lost or the race is left. */
  pause() {
    this.#outbox.pause();
  }

  /**
   * A play that the position does not allow changes nothing.
   * @param {History} history
   * @param {Play} move
   * @returns {History}
   */
  #after({ line, resigned }, { action, cards, to }) {
    const move = { action, ...(cards && { cards }), ...(to !== undefined && { to }) };
    const next = lineAfter(line, move);
    const refused =
      next.length > line.length && !isLegal(positionAfter(this.opening, line, this.rules), move, this.rules);
    return { line: refused ? line : next, resigned: resigned || action === "resign" };
  }

  #predict() {
    const { pending } = this.#outbox;
    if (pending.length > 0) this.hint = this.rescued = null;
    this.#predicted = pending.reduce((history, move) => this.#after(history, move), this.#confirmed);
    this.position = positionAfter(this.opening, this.line, this.rules);
    this.places = placesOf(this.position, this.rules, this.shape);
    this.plays = openMatches(this.position, this.rules);
    this.#stuck = isDeadEnd(this.position, this.rules);
    this.bestLeft = Math.min(this.bestLeft, this.left);
  }
}

/** @param {Play} move */
const isAid = ({ action }) => action === "hint" || action === "rescue";

/**
 * A short name for where a line has got to: its length and its last play. It only has to tell this browser's line from
 * one that was played elsewhere meanwhile, since the server judges every move.
 * @param {Play[]} line
 */
function markOf(line) {
  const { action, cards } = line.at(-1) ?? {};
  return [line.length, action, ...[...(cards ?? [])].sort()].join(" ");
}
