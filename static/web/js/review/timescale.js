/** A wait in which nobody moved takes up no more of the timeline than this. */
const LONGEST_WAIT_MS = 30_000;

/**
 * Maps a race's time onto its timeline and back. The two agree but for long waits, which are
 * shortened so that a game left overnight is still mostly moves.
 */
export class Timescale {
  /** @type {number[]} */
  #times;
  #places = [0];

  /** @param {number[]} events the times at which anything happened, in any order */
  constructor(events) {
    this.#times = [...new Set([0, ...events])].sort((a, b) => a - b);
    for (let i = 1; i < this.#times.length; i++) {
      this.#places.push(this.#places[i - 1] + Math.min(this.#times[i] - this.#times[i - 1], LONGEST_WAIT_MS));
    }
    this.endMs = this.#times[this.#times.length - 1];
    /** How long the timeline takes to play, in milliseconds. */
    this.length = this.#places[this.#places.length - 1];
  }

  /** @param {number} atMs */
  placeOf(atMs) {
    return convert(atMs, this.#times, this.#places);
  }

  /** @param {number} place */
  timeAt(place) {
    return convert(place, this.#places, this.#times);
  }

  /**
   * From 0 at the start to 1 at the end.
   * @param {number} atMs
   */
  shareOf(atMs) {
    return this.placeOf(atMs) / (this.length || 1);
  }
}

/**
 * @param {number} value
 * @param {number[]} from
 * @param {number[]} to
 */
function convert(value, from, to) {
  const next = from.findIndex((mark) => mark > value);
  if (next <= 0) return to[next === 0 ? 0 : to.length - 1];
  const stretch = (to[next] - to[next - 1]) / (from[next] - from[next - 1]);
  return to[next - 1] + (value - from[next - 1]) * stretch;
}
