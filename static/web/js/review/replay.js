/** @import { Mechanics } from "../net/types.js" */
/** @import { Mistake, OpenRecord, RunReview } from "./types.js" */
import { Emitter } from "../state/emitter.js";
import { Recording } from "./recording.js";
import { Timescale } from "./timescale.js";

/** @typedef {{ change: undefined }} ReplayEvents */

export const SPEEDS = [0.5, 1, 2, 4, 8];
/** Nobody played a continuation, so it has no pace of its own. */
const CONTINUATION_PLAY_MS = 1200;

/**
 * A moment in a finished race, seen from one racer's seat. Moves that were queued share a time, so
 * the moment is both a time and a count of that racer's moves. From one such moment it may branch off along the
 * run's continuation, which is how the deal could have been cleared.
 * @extends {Emitter<ReplayEvents>}
 */
export class Replay extends Emitter {
  atMs = 0;
  seq = 0;
  playing = false;
  speed = 1;
  /** @type {number | null} How far along the continuation, in plays and parts of one. */
  #branch = null;

  /**
   * @param {OpenRecord} record
   * @param {RunReview[]} reviews
   * @param {Mechanics} [rules]
   */
  constructor(record, reviews, rules = {}) {
    super();
    this.game = record.game;
    this.rules = rules;
    /** In the order of the standings. */
    this.runs = record.standings.map(
      (standing) =>
        new Recording(
          record,
          standing,
          rules,
          reviews.find(({ playerId }) => playerId === standing.playerId),
        ),
    );
    /** The run that is being followed. */
    this.run = this.runs[0];
    this.scale = new Timescale(this.runs.flatMap((run) => [run.endMs, ...run.moves.map(({ atMs }) => atMs)]));
  }

  /** How many plays of the continuation have been shown, or null while the run itself is. */
  get continued() {
    return this.#branch === null ? null : Math.floor(this.#branch);
  }

  /** The plays of the continuation. */
  get line() {
    return this.run.continuation?.line ?? [];
  }

  get position() {
    const { run, continued } = this;
    return continued === null ? run.positionAfter(this.seq) : run.positionContinued(continued);
  }

  /** The play to recommend in this position, if there is one. */
  get better() {
    return this.continued === null ? this.coming?.better : this.line.at(this.continued);
  }

  /** The mistake that the next move will be, if it is one. */
  get coming() {
    if (this.continued !== null) return undefined;
    return this.run.mistakes.find(({ seq }) => seq === this.seq + 1);
  }

  /** The latest position up to now that has cards in it and can be won, as a count of moves. */
  get playableSeq() {
    const lost = this.run.lostBy(this.seq);
    if (lost) return lost.seq - 1;
    return this.run.moves[this.seq - 1]?.left === 0 ? this.seq - 1 : this.seq;
  }

  get ended() {
    if (this.continued !== null) return this.continued === this.line.length;
    return this.atMs >= this.scale.endMs && this.seq === this.run.moves.length;
  }

  /** The moment, for a page's address. */
  get query() {
    const moment = this.seq > 0 || this.atMs > 0 ? `&move=${this.seq}&t=${Math.floor(this.atMs)}` : "";
    const branch = this.continued === null ? "" : `&continued=${this.continued}`;
    return `?player=${encodeURIComponent(this.run.playerId)}${moment}${branch}`;
  }

  /**
   * Returns to the moment in an address, as nearly as it makes sense.
   * @param {string} query
   * @param {string | null} viewer whose run to follow if the address names none
   */
  restore(query, viewer) {
    const fields = new URLSearchParams(query);
    /** @param {string} name */
    const count = (name) => (/^\d+$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : null);
    this.run = this.#find(fields.get("player")) ?? this.#find(viewer) ?? this.runs[0];
    const atMs = count("t") ?? 0;
    this.goTo(count("move") ?? (atMs > 0 ? this.run.seqAt(atMs) : 0), atMs);
    const continued = count("continued");
    if (continued !== null) this.showContinuation(continued);
  }

  /**
   * Follows another racer from the same time.
   * @param {string} playerId
   */
  follow(playerId) {
    const run = this.#find(playerId);
    if (!run || run === this.run) return;
    this.run = run;
    this.seek(this.atMs);
  }

  /** @param {number} atMs */
  seek(atMs) {
    this.#branch = null;
    this.atMs = clamp(atMs, 0, this.scale.endMs);
    this.seq = this.atMs === 0 && this.scale.endMs > 0 ? 0 : this.run.seqAt(this.atMs);
    this.#changed();
  }

  /**
   * Pauses after a number of moves.
   * @param {number} seq
   * @param {number} [atMs] how long to have waited for the next one; by default not at all
   */
  goTo(seq, atMs = 0) {
    const { run } = this;
    this.#branch = null;
    this.seq = clamp(seq, 0, run.moves.length);
    this.atMs = clamp(atMs, run.timeOf(this.seq), run.moves[this.seq]?.atMs ?? this.scale.endMs);
    this.pause();
  }

  /**
   * Pauses after a number of the continuation's plays. Any move along the timeline returns to the run.
   * @param {number} plays
   */
  showContinuation(plays) {
    const { continuation } = this.run;
    if (!continuation) return;
    this.seq = continuation.seq;
    this.atMs = this.run.timeOf(this.seq);
    this.#branch = Math.min(plays, this.line.length);
    this.pause();
  }

  /**
   * A step past the racer's last move goes to the end of the race, and one back from the start of the continuation
   * returns to the run.
   * @param {1 | -1} direction
   */
  step(direction) {
    if (this.continued !== null) {
      const plays = this.continued + direction;
      return plays < 0 ? this.goTo(this.seq) : this.showContinuation(plays);
    }
    const seq = this.seq + direction;
    this.goTo(seq, seq > this.run.moves.length ? this.scale.endMs : 0);
  }

  /**
   * Pauses at the last instant before a mistake, while its cards are still on the table.
   * @param {Mistake} mistake
   */
  show({ seq }) {
    this.goTo(seq - 1, this.run.timeOf(seq));
  }

  /** @param {1 | -1} direction */
  nearestMistake(direction) {
    const { mistakes } = this.run;
    if (direction < 0) return mistakes.findLast(({ seq }) => seq <= this.seq);
    // One that is only being approached has yet to be shown.
    return mistakes.find(
      ({ seq }) => seq > this.seq + 1 || (seq > this.seq && this.atMs < this.run.timeOf(seq)),
    );
  }

  /** @param {1 | -1} direction */
  skipToMistake(direction) {
    const mistake = this.nearestMistake(direction);
    if (mistake) this.show(mistake);
  }

  /** Playing from the end starts again. */
  togglePlaying() {
    if (this.playing) return this.pause();
    if (this.ended && this.continued !== null) this.showContinuation(0);
    else if (this.ended) this.goTo(0);
    this.playing = true;
    this.#changed();
  }

  pause() {
    this.playing = false;
    this.#changed();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#changed();
  }

  /** @param {number} elapsedMs of the viewer's own time */
  advance(elapsedMs) {
    if (!this.playing) return;
    if (this.#branch !== null) {
      this.#branch = Math.min(
        this.#branch + (elapsedMs * this.speed) / CONTINUATION_PLAY_MS,
        this.line.length,
      );
      this.playing = !this.ended;
      return this.#changed();
    }
    const place = this.scale.placeOf(this.atMs) + elapsedMs * this.speed;
    this.playing = place < this.scale.length;
    this.seek(this.scale.timeAt(place));
  }

  /** @param {string | null} id */
  #find(id) {
    return this.runs.find(({ playerId }) => playerId === id);
  }

  #changed() {
    this.emit("change", undefined);
  }
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
