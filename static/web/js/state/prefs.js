import { Emitter } from "./emitter.js";
import { storageKey } from "./site.js";

const DEFAULTS = {
  theme: /** @type {"system" | "light" | "dark"} */ ("system"),
  /** The main game that the home page offers. */
  game: "fourteen",
  soloDifficulty: "medium",
  sound: true,
  fourColour: false,
  highlight: false,
  showKeys: true,
  chatMuted: false,
  mutedPlayers: /** @type {string[]} */ ([]),
  /** A copy of whom the player blocks, for the chat lines that were sent before the block. */
  blockedPlayers: /** @type {string[]} */ ([]),
  /** The inbox's entries whose alert has been put off. */
  inboxSeen: /** @type {string[]} */ ([]),
  /** See account/reminder.js. */
  recoveryReminder: { playerId: "", stake: "", putOff: 0, until: 0 },
  /** The code of the room whose race this browser left unfinished, if any. */
  racingIn: "",
  /** The code of the last room that this browser opened for others to join. */
  openedRoom: "",
  /** The name on offer to someone who has yet to play. The server suggests a new one each time it is asked. */
  suggestedName: "",
  /** The id and name of the player that this browser last was, so that it can tell when it no longer is. */
  playingAs: /** @type {string[]} */ ([]),
};

/** @typedef {typeof DEFAULTS} Prefs */

/** @type {Emitter<Prefs>} */
const changes = new Emitter();

/**
 * Choices that storage refused, which last until the page is left.
 * @type {Partial<Prefs>}
 */
const unsaved = {};

/**
 * @template {keyof Prefs} K
 * @param {K} name
 * @returns {Prefs[K]}
 */
export function getPref(name) {
  const fallback = DEFAULTS[name];
  try {
    const value = unsaved[name] ?? JSON.parse(localStorage.getItem(storageKey(name)) ?? "null");
    return value?.constructor === fallback.constructor ? value : fallback;
  } catch {
    return fallback;
  }
}

/**
 * @template {keyof Prefs} K
 * @param {K} name
 * @param {Prefs[K]} value
 */
export function setPref(name, value) {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify(value));
    delete unsaved[name];
  } catch {
    unsaved[name] = value;
  }
  changes.emit(name, value);
}

/**
 * Hears each change, from this tab or another.
 * @template {keyof Prefs} K
 * @param {K} name
 * @param {(value: Prefs[K]) => void} listener
 * @returns {() => void} Unsubscribes.
 */
export function onPref(name, listener) {
  return changes.on(name, listener);
}

globalThis.addEventListener?.("storage", ({ key }) => {
  for (const name of /** @type {(keyof Prefs)[]} */ (Object.keys(DEFAULTS))) {
    if (key === storageKey(name)) changes.emit(name, getPref(name));
  }
});
