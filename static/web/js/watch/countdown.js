import { animate } from "../cards/motion.js";
import { h, setText } from "../dom.js";

/** The undealt deck, with the seconds to the start on its back. */
export function createCountdown() {
  const numeral = h("b");
  const title = h("h2");
  const rule = h("p");
  const deck = h("div", { class: "deck" }, numeral);

  return {
    element: h("div", { class: "countdown" }, deck, h("div", null, title, rule)),

    /** @param {{ name: string, summary: string }} game */
    introduce({ name, summary }) {
      setText(title, name);
      setText(rule, summary);
    },

    /**
     * @param {number} remainingMs
     * @returns {number | null} the second that has just come up, if one has
     */
    update(remainingMs) {
      const seconds = Math.max(0, Math.ceil(remainingMs / 1000));
      const text = seconds > 0 ? String(seconds) : "";
      if (numeral.textContent === text) return null;
      numeral.textContent = text;
      animate(numeral, { scale: [1.5, 1], opacity: [0, 1] }, 320);
      return seconds;
    },
  };
}
