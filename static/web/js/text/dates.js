// A day is a UTC date such as "2026-12-25". A moment is in Unix milliseconds and is shown in local time.

const DAY_MS = 86_400_000;

/** @param {string} day */
export function formatDay(day) {
  return new Date(day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}

/**
 * A moment's date in the long form of `formatDay`.
 * @param {number} at
 */
export function formatDate(at) {
  return new Date(at).toLocaleDateString("en-GB", { dateStyle: "long" });
}

/**
 * @param {string} day
 * @param {number} days
 */
export function addDays(day, days) {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

/**
 * The moment at which a day ends.
 * @param {string} day
 */
export function nextMidnight(day) {
  return Date.parse(day) + DAY_MS;
}

/**
 * It never breaks before "PM".
 * @param {number} at
 */
export function formatTimeOfDay(at) {
  return new Date(at).toLocaleTimeString(undefined, { timeStyle: "short" }).replaceAll(" ", "\u00a0");
}

/**
 * The time of a moment today, and the date of any other.
 * @param {number} at
 */
export function formatMoment(at) {
  const [then, now] = [new Date(at), new Date()];
  if (then.toDateString() === now.toDateString()) return formatTimeOfDay(at);
  return formatShortDate(then);
}

/**
 * A start or a deadline: "today, 19:30" or "Fri 8 Jan, 19:30".
 * @param {number} at
 * @param {number} [now]
 */
export function formatWhen(at, now = Date.now()) {
  const [then, today, tomorrow] = [new Date(at), new Date(now), new Date(now)];
  tomorrow.setDate(today.getDate() + 1);
  const near = { [today.toDateString()]: "today", [tomorrow.toDateString()]: "tomorrow" };
  const day = then.toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "short" });
  const year = then.getFullYear() === today.getFullYear() ? "" : ` ${then.getFullYear()}`;
  return `${near[then.toDateString()] ?? day + year}, ${formatTimeOfDay(at)}`;
}

/**
 * A day in the short form of `formatMoment`.
 * @param {string} day
 */
export function formatShortDay(day) {
  return formatShortDate(new Date(`${day}T12:00`));
}

/** @param {Date} date */
function formatShortDate(date) {
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString("en-GB", { day: "numeric", month: "short", year });
}

/**
 * Time to wait, rounded up: "7:04:09".
 * @param {number} ms
 */
export function formatWait(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  const rest = [Math.floor(seconds / 60) % 60, seconds % 60].map((part) => String(part).padStart(2, "0"));
  return [Math.floor(seconds / 3600), ...rest].join(":");
}
