/** @import { ListedCup } from "./types.js" */
import { api } from "../net/api.js";
import { h } from "../ui/dom.js";
import { showMore } from "../ui/show-more.js";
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
  const props = { class: "panel your-rooms cup-list", hidden: !empty };
  const element = h("section", props, h("header", null, h("h2", null, title)), list);
  const query = new URLSearchParams({ limit: String(PAGE_SIZE) });

  async function readNext() {
    /** @type {{ cups: ListedCup[], nextCursor: string | null }} */
    const { cups, nextCursor } = await api("GET", `${route}?${query}`);
    query.set("cursor", nextCursor ?? "");
    element.hidden &&= cups.length === 0;
    return { rows: cups.map(summarise).map(cupRow), hasMore: Boolean(nextCursor) };
  }

  element.append(...showMore(list, empty ?? "", readNext));
  return element;
}
