import { storageKey } from "./site.js";

/** Holds a JSON list of the games whose guide this browser no longer needs, such as `["fourteen"]`. */
const KEY = storageKey("learned");

/** @type {Set<string>} What storage refused lasts until the page is left. */
const unsaved = new Set();

/** @returns {unknown[]} */
function stored() {
  try {
    const games = JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return Array.isArray(games) ? games : [];
  } catch {
    return [];
  }
}

/** @param {string} gameId */
export const hasLearned = (gameId) => unsaved.has(gameId) || stored().includes(gameId);

/** @param {string} gameId */
export function markLearned(gameId) {
  if (hasLearned(gameId)) return;
  try {
    localStorage.setItem(KEY, JSON.stringify([...stored(), gameId]));
  } catch {
    unsaved.add(gameId);
  }
}
