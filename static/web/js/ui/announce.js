import { h } from "./dom.js";

const LINGER_MS = 7000;

// A region speaks only what is added after it is in the document, so both are made up front.
const polite = h("div", { class: "visually-hidden", "aria-live": "polite" });
const assertive = h("div", { class: "visually-hidden", "aria-live": "assertive" });
document.body.append(polite, assertive);

/**
 * Says something to a screen reader. Each message is its own node, so a repeat is spoken again.
 * @param {string} text
 * @param {{ urgent?: boolean }} [options] An urgent message interrupts.
 */
export function announce(text, { urgent = false } = {}) {
  const line = h("p", null, text);
  (urgent ? assertive : polite).append(line);
  setTimeout(() => line.remove(), LINGER_MS);
}
