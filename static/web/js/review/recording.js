/** @import { Piles, Play, Progress } from "../types.js" */
/** @import { Mistake, Move, OpenRecord, ReviewedStanding, RunReview } from "./types.js" */
import { pilesOf } from "../table/position.js";

/** One racer's run, which can be asked how it stood after any number of moves. */
export class Recording {
  /** @type {Play[][]} The plays that stand after each move, from the opening on. */
  #lines = [[]];
  /** @type {Piles[]} */
  #piles = [];
  /** @type {number[]} */
  #bestLeft;
  #opening;

  /**
   * @param {OpenRecord} record
   * @param {ReviewedStanding} standing
   * @param {RunReview} [review]
   */
  constructor({ raceId, opening, runs, startsAt, endedAt }, standing, review) {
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
    this.#opening = opening.piles;
    this.#bestLeft = [opening.piles.flat().length];
    this.moves.forEach((move, seq) => {
      this.#lines.push(lineAfter(this.#lines[seq], move));
      this.#bestLeft.push(Math.min(this.#bestLeft[seq], move.left));
    });
    const stopped = this.moves.at(-1)?.action === "resign" || standing.state === "cleared";
    this.endMs = Math.max(
      this.timeOf(this.moves.length),
      stopped ? 0 : (standing.ghost?.lastedMs ?? endedAt - startsAt),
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
   * The same array each time, so that a board can tell that nothing has changed.
   * @param {number} seq
   */
  pilesAfter(seq) {
    this.#piles[seq] ??= pilesOf({ opening: this.#opening, line: this.#lines[seq], resigned: false });
    return this.#piles[seq];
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

  /** The move that first cleared each pair in turn: a pair that is undone and played again counts once. */
  get milestones() {
    return this.moves.filter((_, seq) => this.#bestLeft[seq + 1] < this.#bestLeft[seq]);
  }
}

/**
 * @param {Play[]} line
 * @param {Move} move
 */
function lineAfter(line, { action, cards, rescued }) {
  if (action === "remove") return [...line, { action, cards: cards ?? [] }];
  if (action === "undo") return line.slice(0, -1);
  if (action === "restart") return [];
  return rescued ? line.slice(0, rescued.kept) : line;
}
