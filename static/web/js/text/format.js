const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

/** @param {number} n */
const twoDigits = (n) => String(Math.floor(n)).padStart(2, "0");

/**
 * Rounded down, and short however long a game was left: "4:07", "1:04:07", "2d 3h".
 * @param {number} ms
 */
export function formatClock(ms) {
  const hours = Math.floor((ms % DAY_MS) / HOUR_MS);
  if (ms >= DAY_MS) return `${Math.floor(ms / DAY_MS)}d ${hours}h`;
  const seconds = (Math.max(0, ms) % HOUR_MS) / 1000;
  const minutes = Math.floor(seconds / 60);
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

/**
 * A finishing time, to the hundredth while it is under an hour: "1:02.34".
 * @param {number} ms
 */
export function formatTime(ms) {
  return ms >= HOUR_MS ? formatClock(ms) : `${formatClock(ms)}.${twoDigits((Math.max(0, ms) % 1000) / 10)}`;
}

/**
 * The margin between two times: "1.50 s", and from a minute on as a time.
 * @param {number} ms
 */
export function formatGap(ms) {
  return ms < MINUTE_MS ? `${(ms / 1000).toFixed(2)} s` : formatTime(ms);
}

/**
 * A time limit: "45 s", "5 min", "1 min 30 s".
 * @param {number} seconds
 */
export function formatLimit(seconds) {
  const minutes = Math.floor(seconds / 60);
  return [minutes && `${minutes} min`, seconds % 60 && `${seconds % 60} s`].filter(Boolean).join(" ");
}

/**
 * "12,480".
 * @param {number} n
 */
export function formatCount(n) {
  return n.toLocaleString("en");
}

/**
 * "+12", "−7", "±0".
 * @param {number} n
 */
export function formatChange(n) {
  const whole = Math.round(n);
  return `${whole > 0 ? "+" : whole < 0 ? "−" : "±"}${Math.abs(whole)}`;
}

/** @param {number} n */
export function ordinal(n) {
  const teen = n % 100 >= 11 && n % 100 <= 13;
  return `${formatCount(n)}${(!teen && ["th", "st", "nd", "rd"][n % 10]) || "th"}`;
}

/**
 * "1 pair", "3 pairs".
 * @param {number} n
 * @param {string} one
 * @param {string} [many]
 */
export function plural(n, one, many = `${one}s`) {
  return `${formatCount(n)} ${n === 1 ? one : many}`;
}

/** @param {string} word */
export function capitalise(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
