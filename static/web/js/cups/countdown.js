import { h, setText } from "../ui/dom.js";
import { whileShown } from "../ui/while-shown.js";

const TICK_MS = 250;

/**
 * A wait in its three largest units, or two once it is under an hour. It is rounded up to a second.
 * @param {number} ms
 * @returns {[amount: number, unit: string][]}
 */
export function waitParts(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  const [days, hours] = [Math.floor(seconds / 86_400), Math.floor(seconds / 3600) % 24];
  /** @type {[number, string][]} */
  const parts = [
    [days, days === 1 ? "day" : "days"],
    [hours, hours === 1 ? "hour" : "hours"],
    [Math.floor(seconds / 60) % 60, "min"],
    [seconds % 60, "sec"],
  ];
  return days > 0 ? parts.slice(0, 3) : parts.slice(hours > 0 ? 1 : 2);
}

/**
 * The time left until a moment, a unit to a card.
 * @param {number} at
 * @param {() => number} now
 * @param {() => void} onDue Called on each tick from that moment on.
 */
export function countdown(at, now, onDue) {
  const cards = [0, 1, 2].map(() => h("span", null, h("b"), " ", h("small"), " "));

  function draw() {
    const parts = waitParts(at - now());
    for (const [i, card] of cards.entries()) {
      card.hidden = i >= parts.length;
      for (const [j, text] of (parts[i] ?? []).entries()) setText(card.children[j], String(text));
    }
  }

  draw();
  return whileShown(h("p", { class: "cup-countdown", role: "timer" }, cards), () => {
    const timer = setInterval(() => {
      draw();
      if (now() >= at) onDue();
    }, TICK_MS);
    return () => clearInterval(timer);
  });
}
