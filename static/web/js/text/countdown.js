import { formatWait } from "./dates.js";
import { formatClock, plural } from "./format.js";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/**
 * A wait, as exact as is of use: "3 days", "2:05:00", "0:17".
 * @param {number} ms
 */
export function formatCountdown(ms) {
  if (ms >= 2 * DAY_MS) return plural(Math.round(ms / DAY_MS), "day");
  return ms >= HOUR_MS ? formatWait(ms) : formatClock(Math.ceil(ms / 1000) * 1000);
}
