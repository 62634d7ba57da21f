/** @import { ListedCup } from "./types.js" */
import { api, explain } from "../net/api.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { summarise } from "./summary.js";

const PAGE_SIZE = 10;

/** @param {ReturnType<typeof summarise>} cup */
export function cupRow({ key, title, details, badge: [text, tone] }) {
  return h(
    "li",
    null,
    h("a", { href: `/cups/${key}` }, h("bdi", { class: "clip" }, title), " ", h("small", null, details)),
    h("span", { class: `badge ${tone}` }, text),
  );
}

/**
 * A list of cups, a page at a time.
 * @param {string} title
 * @param {string} route
 * @param {string} [empty] What to say if there are none. Without it the panel stays hidden until there are some.
 */
export function cupListPanel(title, route, empty) {
  const list = h("ul", { "aria-label": title });
  const status = h("p", { class: "soft", role: "status" }, "Loading…");
  const more = button("", load, "Show more");
  const props = { class: "panel your-rooms cup-list", hidden: !empty };
  const element = h("section", props, h("header", null, h("h2", null, title)), list, status, more);
  const query = new URLSearchParams({ limit: String(PAGE_SIZE) });
  let busy = false;

  async function load() {
    if (busy) return;
    busy = true;
    try {
      /** @type {{ cups: ListedCup[], nextCursor: string | null }} */
      const { cups, nextCursor } = await api("GET", `${route}?${query}`);
      const rows = cups.map(summarise).map(cupRow);
      list.append(...rows);
      if (document.activeElement === more) rows[0]?.querySelector("a")?.focus();
      query.set("cursor", nextCursor ?? "");
      setText(status, list.firstChild ? "" : (empty ?? ""));
      setText(more, "Show more");
      more.hidden = !nextCursor;
      element.hidden &&= cups.length === 0;
    } catch (error) {
      setText(status, explain(error));
      setText(more, "Try again");
      more.hidden = false;
    }
    busy = false;
  }

  more.hidden = true;
  load();
  return element;
}
