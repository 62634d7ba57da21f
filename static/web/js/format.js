/**
 * Whole seconds, rounded down: "4:07".
 * @param {number} ms
 */
export function formatClock(ms) {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * A finishing time, to the hundredth: "1:02.34".
 * @param {number} ms
 */
export function formatTime(ms) {
  return `${formatClock(ms)}.${String(Math.floor((Math.max(0, ms) % 1000) / 10)).padStart(2, "0")}`;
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
