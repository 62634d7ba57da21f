/** @import { BoardPage } from "../net/types.js" */

import { formatCount, plural } from "../text/format.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { cursorBefore } from "./query.js";

/**
 * Which ranks are showing, and the way to those before and after.
 * @param {string} cursor of this page; empty at the top, and around a player
 * @param {number} pageSize
 * @param {{ onTop(): void, onTurn(cursor: string): void }} handlers
 */
export function createPager(cursor, pageSize, { onTop, onTurn }) {
  let nextCursor = "";
  /** @type {string | null} */
  let previousCursor = null;
  const range = h("span", { class: "soft" });
  const top = button("quiet small", onTop, "Top");
  const back = () => (previousCursor ? onTurn(previousCursor) : onTop());
  const previous = button("small", back, icon("back"), "Previous");
  const next = button("small", () => onTurn(nextCursor), "Next", icon("arrow"));
  const element = h("footer", { class: "boards-pager", hidden: true }, range, top, previous, next);

  /** @param {BoardPage} page */
  function update({ entries, size, ...page }) {
    const [first, last] = [entries[0]?.rank, entries.at(-1)?.rank];
    const whole = !last || entries.length === size;
    nextCursor = page.nextCursor ?? "";
    previousCursor = cursorBefore(first ? String(first - 1) : cursor, pageSize);
    setText(
      range,
      whole ? plural(size, "player") : `${formatCount(first)}–${formatCount(last)} of ${formatCount(size)}`,
    );
    top.hidden = first === 1;
    previous.hidden = previousCursor === null;
    next.hidden = !nextCursor;
    element.hidden = size === 0;
  }

  return { element, update };
}
