import { remember } from "../app/history.js";
import { formatCount } from "../text/format.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { PAGE_SIZE } from "./feed.js";

/**
 * The cursors that led to the page on screen. They are kept in the history entry, for Back from a replay.
 * @returns {string[]}
 */
const trail = () => history.state?.cursors ?? [];

export const currentCursor = () => trail().at(-1) ?? "";

/**
 * The way through a long table. It is hidden if one page holds it all.
 * @param {(cursor: string) => void} onTurn
 */
export function createPager(onTurn) {
  const range = h("span", { class: "soft", role: "status" });
  const top = button("quiet small", () => turn([]), "Top");
  const previous = button("small", () => turn(trail().slice(0, -1)), icon("back"), "Previous");
  const next = button("small", () => nextCursor && turn([...trail(), nextCursor]), "Next", icon("arrow"));
  const element = h("footer", { class: "boards-pager" }, range, top, previous, next);
  /** @type {string | null} */
  let nextCursor = null;

  /** @param {string[]} cursors */
  function turn(cursors) {
    nextCursor = null;
    remember({ cursors });
    onTurn(currentCursor());
    element.parentElement?.focus({ preventScroll: true });
    element.parentElement?.scrollIntoView();
  }

  /** @param {{ standings: unknown[], size: number, nextCursor: string | null }} page */
  function update(page) {
    ({ nextCursor } = page);
    const turns = trail().length;
    const [first, last] = [turns * PAGE_SIZE + 1, turns * PAGE_SIZE + page.standings.length];
    setText(
      range,
      last < first ? "" : `${formatCount(first)}–${formatCount(last)} of ${formatCount(page.size)}`,
    );
    top.hidden = turns < 2;
    previous.hidden = turns === 0;
    next.hidden = !nextCursor;
    element.hidden = turns === 0 && !nextCursor;
  }

  return { element, update };
}
