/** @import { Notice } from "./notice.js" */
import { announce } from "../ui/announce.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const FLASH_MS = 4000;

/** The line under the cards. Its height is fixed, so nothing it says can move a pile. */
export function createNoticeLine() {
  const element = h("p", { class: "notice-line" });
  /** @type {{ notice: Notice, until: number } | null} */
  let flashed = null;
  let shown = "";

  return {
    element,

    /** @param {Notice} standing what to say when nothing has just been flashed */
    render(standing) {
      const notice = flashed && performance.now() < flashed.until ? flashed.notice : standing;
      const { tone, title, text } = notice;
      if (shown === title + text) return;
      shown = title + text;
      element.dataset.tone = tone;
      fill(element, icon(notice.icon), title && h("b", null, title), " ", h("span", null, text));
    },

    /**
     * Speaks a notice, and shows it for a while from the next render.
     * @param {Notice} notice
     */
    flash(notice) {
      flashed = { notice, until: performance.now() + FLASH_MS };
      announce(notice.text);
    },

    dismiss() {
      flashed = null;
    },
  };
}
