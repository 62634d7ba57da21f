import { api } from "../net/api.js";
import { actionButton } from "../ui/action.js";
import { h, setText } from "../ui/dom.js";
import { syncList } from "../ui/list.js";

/**
 * A list that the server gives a page at a time. Loading it again reads as many pages as were on show.
 * @template {{ key: string }} T
 * @param {object} options
 * @param {string} options.label
 * @param {string} options.className
 * @param {() => string} options.path Under the API, with a query.
 * @param {(page: never) => T[] | Promise<T[]>} options.rowsOf
 * @param {(row: T) => HTMLElement} options.draw
 * @param {string} options.empty
 */
export function createPagedList({ label, className, path, rowsOf, draw, empty }) {
  const list = h("ul", { class: className, "aria-label": label });
  const status = h("p", { class: "admin-empty soft", role: "status" });
  const more = actionButton("", "Show more", showMore, "Show more");
  /** @type {{ rows: T[], pages: number, cursor: string | null, path: string }} */
  let shown = { rows: [], pages: 0, cursor: null, path: "" };
  /** Counts readings, so that a slow one can tell that it has been overtaken. */
  let reading = 0;

  /**
   * @param {typeof shown} from
   * @param {number} pages How many to have in the end.
   */
  async function read(from, pages) {
    const mine = ++reading;
    let next = from;
    do {
      const page = await api(
        "GET",
        next.cursor ? `${next.path}&cursor=${encodeURIComponent(next.cursor)}` : next.path,
      );
      // A row that arrives meanwhile pushes one that has been read onto the next page.
      const { rows } = next;
      const fresh = (await rowsOf(/** @type {never} */ (page))).filter(
        ({ key }) => !rows.some((row) => row.key === key),
      );
      next = { ...next, rows: [...rows, ...fresh], pages: next.pages + 1, cursor: page.nextCursor ?? null };
    } while (next.cursor && next.pages < pages);
    if (mine !== reading) return;
    shown = next;
    syncList(list, shown.rows, draw);
    setText(status, shown.rows.length > 0 ? "" : shown.cursor ? "None so far." : empty);
    more.hidden = !shown.cursor;
  }

  function showMore() {
    return read(shown, shown.pages + 1);
  }

  return {
    element: h("div", { class: "admin-list", tabindex: -1 }, list, status, more),
    load: () =>
      read({ rows: [], pages: 0, cursor: null, path: path() }, path() === shown.path ? shown.pages : 1),
  };
}
