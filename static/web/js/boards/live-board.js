/** @import { Child } from "../ui/dom.js" */
/** @import { BoardPage, View } from "../net/types.js" */
/** @import { LadderOptions } from "./ladder.js" */
import { codeOf, explain } from "../net/api.js";
import { followLive } from "../net/follow.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { createLadder } from "./ladder.js";

const PLACEHOLDERS = 3;

/**
 * One board from loading to live, with whatever stands in for its rows when there are none.
 * @param {string} topic
 * @param {LadderOptions & { empty: Child, onPage?: (page: BoardPage) => void }} options
 * @returns {View}
 */
export function createLiveBoard(topic, options) {
  const ladder = createLadder(options);
  const standIn = h("div", { class: "ladder-stand-in" });
  let stop = follow();

  function follow() {
    const bars = Array.from({ length: PLACEHOLDERS }, () => h("i"));
    fill(standIn, h("div", { class: "ladder-loading", role: "img", "aria-label": "Loading" }, bars));
    return followLive(topic, show, fail);
  }

  /** @param {BoardPage} page */
  function show(page) {
    ladder.update(page);
    standIn.hidden = page.entries.length > 0;
    if (!standIn.querySelector(".ladder-empty"))
      fill(standIn, h("div", { class: "ladder-empty" }, options.empty));
    options.onPage?.(page);
  }

  /**
   * Rows that are already showing stay, since they are only a little old.
   * @param {unknown} error
   */
  function fail(error) {
    const refused = ["bad_request", "not_found"].includes(codeOf(error));
    const retry = () => {
      stop();
      stop = follow();
    };
    fill(
      standIn,
      h(
        "div",
        { class: "ladder-failed" },
        icon(refused ? "help" : "offline"),
        h("p", { role: "alert" }, explain(error)),
        !refused && button("small", retry, "Try again"),
      ),
    );
  }

  return {
    element: h("div", { class: "live-board", tabindex: -1 }, ladder.element, standIn),
    destroy: () => stop(),
  };
}
