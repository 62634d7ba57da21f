/** @import { BoardPage, View } from "../net/types.js" */
/** @import { Query } from "./types.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { createLiveBoard } from "./live-board.js";
import { addressOf, topicOf } from "./query.js";

const ROWS = 5;

/**
 * The top few of a board, live, with the way to the rest. It needs ladder.css.
 * @param {Pick<Query, "game" | "board"> & Partial<Query>} query
 * @param {{ tag: "h2" | "h3", title: string, me: string | null, onPage?: (page: BoardPage) => void }} options
 * @returns {View}
 */
export function createGlimpse(query, { tag, title, me, onPage }) {
  const live = createLiveBoard(topicOf(query, me, ROWS), {
    label: title,
    board: query.board,
    me,
    closed: query.board === "daily",
    empty: [icon("trophy"), h("p", null, "No times yet. First place is open.")],
    onPage,
  });
  const all = h("a", { class: "button quiet small", href: addressOf(query) }, "All times", icon("arrow"));
  return {
    element: h("div", { class: "glimpse" }, h("header", null, h(tag, null, title), all), live.element),
    destroy: live.destroy,
  };
}
