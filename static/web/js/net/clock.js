const SAMPLES = 8;
// Timers and the server's whole milliseconds blur a sample by about this much.
const SLACK_MS = 25;

/**
 * The server's clock, as an offset from the page's monotonic one, so the wall clock plays no part.
 *
 * A round trip bounds the offset to within half its length, and the shortest recent one is believed. A sample that
 * contradicts it means that a clock has jumped, as when a device sleeps, and the older samples are dropped.
 */
export class ServerClock {
  /** @type {{ offset: number, error: number }[]} */
  #samples = [];
  #offset = Date.now() - performance.now();

  now() {
    return performance.now() + this.#offset;
  }

  /**
   * Learns from a round trip that has just ended.
   * @param {number} sentAt On the monotonic clock.
   * @param {number} serverNow
   */
  sample(sentAt, serverNow) {
    const error = (performance.now() - sentAt) / 2;
    const offset = serverNow - (sentAt + error);
    const agreeing = this.#samples.filter(
      (old) => Math.abs(old.offset - offset) <= old.error + error + SLACK_MS,
    );
    this.#samples = [...agreeing, { offset, error }].slice(-SAMPLES);
    this.#offset = this.#samples.reduce((best, next) => (next.error <= best.error ? next : best)).offset;
  }

  /**
   * Learns from a one-way message, which proves only that the time is at least `serverNow`.
   * @param {number} serverNow
   */
  observe(serverNow) {
    if (this.#samples.length > 0 && serverNow <= this.now() + SLACK_MS) return;
    this.#samples = [];
    this.#offset = serverNow - performance.now();
  }
}
