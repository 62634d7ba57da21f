import { explain } from "../net/api.js";
import { button } from "./controls.js";
import { h, setText } from "./dom.js";

/**
 * Fills a list a page at a time, starting at once. Returns what goes under it: its status and its button.
 * @param {HTMLElement} list
 * @param {string} empty What to say if it has no rows.
 * @param {() => Promise<{ rows: HTMLElement[], hasMore: boolean }>} readNext
 */
export function showMore(list, empty, readNext) {
  const status = h("p", { class: "soft", role: "status" }, "Loading…");
  const more = button("", load, "Show more");
  let busy = false;

  async function load() {
    if (busy) return;
    busy = true;
    try {
      const { rows, hasMore } = await readNext();
      list.append(...rows);
      if (document.activeElement === more) rows[0]?.querySelector("a")?.focus();
      setText(status, list.firstChild ? "" : empty);
      setText(more, "Show more");
      more.hidden = !hasMore;
    } catch (error) {
      setText(status, explain(error));
      setText(more, "Try again");
      more.hidden = false;
    }
    busy = false;
  }

  more.hidden = true;
  load();
  return [status, more];
}
