// When to suggest a recovery code: once there is something to lose, and three times at most.
import { getPref, setPref } from "../state/prefs.js";

const DAY_MS = 86_400_000;
/** How long each "Not now" lasts. The one after these is final. */
const PUT_OFF_DAYS = [7, 30];
const GAMES_AT_STAKE = 10;

/**
 * What a player would lose with their cookie, in words, or "" for too little to mention.
 * @param {{ played: number, rating: { provisional: boolean } | null }[]} stats Of each game.
 * @param {number} friends
 */
export function stakeOf(stats, friends) {
  if (friends > 0) return "friends";
  if (stats.some(({ rating }) => rating && !rating.provisional)) return "rating";
  return stats.reduce((sum, { played }) => sum + played, 0) >= GAMES_AT_STAKE ? "record" : "";
}

/** @param {string} playerId */
function reminderOf(playerId) {
  const saved = getPref("recoveryReminder");
  return saved.playerId === playerId ? saved : { playerId, stake: "", putOff: 0, until: 0 };
}

/**
 * @param {string} playerId
 * @returns {string} What `noteStake` was last given.
 */
export function knownStake(playerId) {
  return reminderOf(playerId).stake;
}

/**
 * @param {string} playerId
 * @param {string} stake
 */
export function noteStake(playerId, stake) {
  setPref("recoveryReminder", { ...reminderOf(playerId), stake });
}

/**
 * @param {string} playerId
 * @param {number} now
 */
export function isDue(playerId, now) {
  const { stake, putOff, until } = reminderOf(playerId);
  return stake !== "" && putOff <= PUT_OFF_DAYS.length && now >= until;
}

/**
 * @param {string} playerId
 * @param {number} now
 */
export function putOff(playerId, now) {
  const reminder = reminderOf(playerId);
  const until = now + (PUT_OFF_DAYS[reminder.putOff] ?? 0) * DAY_MS;
  setPref("recoveryReminder", { ...reminder, putOff: reminder.putOff + 1, until });
}
