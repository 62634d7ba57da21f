/** @import { Mechanics, Play, Position, Progress } from "../net/types.js" */
/** @import { Mistake, OpenRecord, ReviewedStanding, RunReview } from "./types.js" */
import { cardsOf, lineAfter, positionAfter } from "../cards/position.js";

/** One racer's run, which can be asked how it stood after any number of moves. */
export class Recording {
  /** @type {Play[][]} The plays that stand after each move, from the opening on. */
  #lines = [[]];
  /** @type {Position[]} */
  #positions = [];
  /** @type {Position[]} */
  #continued = [];
  /** @type {number[]} */
  #bestLeft;
  #opening;
  #rules;

  /**
   * @param {OpenRecord} record
   * @param {ReviewedStanding} standing
   * @param {Mechanics} rules
   * @param {RunReview} [review]
   */
  constructor({ raceId, opening, runs, durationMs }, standing, rules, review) {
    this.standing = standing;
    this.playerId = standing.playerId;
    /** What the server knows this run by. A ghost's belongs to an earlier race. */
    this.source = {
      raceId: standing.ghost?.raceId ?? raceId,
      playerId: standing.ghost?.playerId ?? standing.playerId,
    };
    this.moves = runs.find(({ playerId }) => playerId === standing.playerId)?.moves ?? [];
    this.accuracy = review?.accuracy ?? null;
    this.mistakes = review?.mistakes ?? [];
    this.continuation = review?.continuation ?? null;
    this.#opening = opening;
    this.#rules = rules;
    this.#bestLeft = [cardsOf(opening).length];
    this.moves.forEach((move, seq) => {
      this.#lines.push(lineAfter(this.#lines[seq], move).slice(0, move.rescued?.kept));
      this.#bestLeft.push(Math.min(this.#bestLeft[seq], move.left));
    });
    const stopped = this.moves.at(-1)?.action === "resign" || standing.state === "cleared";
    this.endMs = Math.max(
      this.timeOf(this.moves.length),
      stopped ? 0 : (standing.ghost?.lastedMs ?? durationMs),
    );
  }

  /** @param {number} seq */
  timeOf(seq) {
    return this.moves[seq - 1]?.atMs ?? 0;
  }

  /**
   * How many moves had been made by a time.
   * @param {number} atMs
   */
  seqAt(atMs) {
    return this.moves.findLastIndex((move) => move.atMs <= atMs) + 1;
  }

  /**
   * The same object each time, so that a board can tell that nothing has changed.
   * @param {number} seq
   */
  positionAfter(seq) {
    this.#positions[seq] ??= positionAfter(this.#opening, this.#lines[seq], this.#rules);
    return this.#positions[seq];
  }

  /**
   * The position after some plays of the continuation, likewise the same object each time.
   * @param {number} plays
   */
  positionContinued(plays) {
    const { seq = 0, line = [] } = this.continuation ?? {};
    this.#continued[plays] ??= positionAfter(this.positionAfter(seq), line.slice(0, plays), this.#rules);
    return this.#continued[plays];
  }

  /**
   * @param {number} seq
   * @param {number} atMs
   * @returns {Omit<Progress, "playerId" | "frozenUntil">}
   */
  progressAt(seq, atMs) {
    const over = seq === this.moves.length && atMs >= this.endMs;
    return {
      left: this.moves[seq - 1]?.left ?? this.#bestLeft[0],
      bestLeft: this.#bestLeft[seq],
      state: over ? this.standing.state : "racing",
      timeMs: over ? this.standing.timeMs : null,
    };
  }

  /**
   * The mistake that leaves the deal lost after this many moves, if it is.
   * @param {number} seq
   * @returns {Mistake | undefined}
   */
  lostBy(seq) {
    return this.mistakes.find((m) => m.seq <= seq && (m.recoveredSeq === null || seq < m.recoveredSeq));
  }

  /**
   * The move that first cleared each stretch of the deal in turn: one that is undone and played again counts once.
   * @param {number} cards in a stretch
   */
  milestones(cards) {
    const [total] = this.#bestLeft;
    return Array.from({ length: Math.ceil(total / cards) }, (_, i) =>
      this.moves.find(({ left }) => left <= Math.max(0, total - (i + 1) * cards)),
    ).filter((move) => move !== undefined);
  }
}
