import { announce } from "./announce.js";
import { h } from "./dom.js";

const SHOWN_MS = 1500;
const READING_MS_PER_LETTER = 60;

/** @type {HTMLElement | undefined} */
let current;

/**
 * Says something briefly, in place of whatever was said last.
 * @param {string} text
 */
export function toast(text) {
  const note = h("p", { class: "toast", popover: "manual", "aria-hidden": true }, text);
  current?.remove();
  current = note;
  document.body.append(note);
  // Only a popover can lie above an open dialog.
  note.showPopover?.();
  announce(text);
  setTimeout(() => note.remove(), SHOWN_MS + text.length * READING_MS_PER_LETTER);
}
