// A room is "held" while its player is on another page: the session stays open, and a bar stands in for the room.
/** @import { OpenRoom } from "../net/types.js" */
import { Emitter } from "../state/emitter.js";
import { storageKey } from "../state/site.js";

const KEY = storageKey("heldRoom");
/** A page that comes later than this is a new visit to the site, and takes no seat unasked. */
const RELOAD_WITHIN_MS = 60_000;

/** @typedef {{ code: string, calledTo: string }} Note `calledTo` is the last race that the player was called back to. */

/** @type {Emitter<{ change: OpenRoom | null }>} */
const news = new Emitter();
/** @type {OpenRoom | null} */
let held = null;
let warmUp = "";

export function heldRoom() {
  return held;
}

/** @param {OpenRoom | null} room */
export function setHeldRoom(room) {
  held = room;
  news.emit("change", room);
}

/** @param {(room: OpenRoom | null) => void} listener */
export function onHeldRoom(listener) {
  return news.on("change", listener);
}

/**
 * Marks a room as a way to pass the time until the held room's next race, which interrupts it without asking.
 * @param {string} code
 */
export function warmUpIn(code) {
  warmUp = code;
}

/** @param {string} code */
export function isWarmUp(code) {
  return code === warmUp;
}

/**
 * Leaves word of the held room for this tab's next page. It is written only as a page goes, since a duplicated tab
 * would otherwise copy it and take the seat.
 * @param {Note} note
 */
export function leaveNote(note) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ ...note, warmUp, at: Date.now() }));
  } catch {
    // Without storage the bar ends with the page.
  }
}

/** @returns {Note | null} What the tab's last page left, once. */
export function takeNote() {
  try {
    const note = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    sessionStorage.removeItem(KEY);
    if (!note || Date.now() - note.at > RELOAD_WITHIN_MS) return null;
    warmUp = note.warmUp;
    return note;
  } catch {
    return null;
  }
}
