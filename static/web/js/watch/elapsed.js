import { formatClock } from "../format.js";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/**
 * A running clock that stays short however long a game is left: "4:07", "1:04:07", "2d 3h".
 * @param {number} ms
 */
export function formatElapsed(ms) {
  const hours = Math.floor((ms % DAY_MS) / HOUR_MS);
  if (ms >= DAY_MS) return `${Math.floor(ms / DAY_MS)}d ${hours}h`;
  return ms >= HOUR_MS ? `${hours}:${formatClock(ms % HOUR_MS).padStart(5, "0")}` : formatClock(ms);
}
