/** @import { BoardPage } from "./types.js" */

import { formatCount, plural } from "../text/format.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * Which ranks are showing, and the way to those before and after.
 * @param {string | null} previousCursor empty for the top, and null with no page before this one
 * @param {{ onTop(): void, onTurn(cursor: string): void }} handlers
 */
export function createPager(previousCursor, { onTop, onTurn }) {
  let nextCursor = "";
  const range = h("span", { class: "soft" });
  const top = button("quiet small", onTop, "Top");
  const previous =
    previousCursor !== null &&
    button("small", previousCursor ? () => onTurn(previousCursor) : onTop, icon("back"), "Previous");
  const next = button("small", () => onTurn(nextCursor), "Next", icon("arrow"));
  const element = h("footer", { class: "boards-pager", hidden: true }, range, top, previous, next);

  /** @param {BoardPage} page */
  function update({ entries, size, ...page }) {
    const [first, last] = [entries[0]?.rank, entries.at(-1)?.rank];
    const whole = !last || entries.length === size;
    nextCursor = page.nextCursor ?? "";
    setText(
      range,
      whole ? plural(size, "player") : `${formatCount(first)}–${formatCount(last)} of ${formatCount(size)}`,
    );
    top.hidden = first === 1;
    next.hidden = !nextCursor;
    element.hidden = size === 0;
  }

  return { element, update };
}
