/** @import { View } from "../net/types.js" */

import { api } from "../net/api.js";
import { h, setText } from "../ui/dom.js";
import { CupFeed, paged } from "./feed.js";
import { hasResults, placing } from "./progress.js";
import { isOver, isPlaced } from "./summary.js";
import { createCupTable } from "./table.js";
import { createTeams } from "./teams.js";

const RETRY_MS = 4000;

/**
 * A cup's live table, for the room in which one of its rounds is played. It is hidden until there is a result.
 * @param {string} cupId
 * @param {(feed: CupFeed) => void} onChange
 * @returns {View}
 */
export function createCupPanel(cupId, onChange) {
  const path = `/cups/${cupId}`;
  const [table, teams] = [createCupTable(), createTeams()];
  const mine = h("p", { class: "soft" });
  const heading = h("h2");
  const link = h("a", { class: "button small", href: path }, "Cup page");
  const header = h("header", null, heading, link);
  const element = h(
    "div",
    { class: "stack", hidden: true },
    h("section", { class: "panel cup-panel" }, header, mine, table.element),
    teams.element,
  );
  /** @type {CupFeed | undefined} */
  let feed;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let retry;
  let shown = true;

  /** @param {CupFeed} feed */
  function draw(feed) {
    const { view, you } = feed;
    const { standing } = you;
    element.hidden = !hasResults(view.cup);
    const { duel } = view.cup;
    setText(heading, duel ? "The duel" : "Cup table");
    link.hidden = duel;
    const placed = !duel && standing && isPlaced(standing);
    setText(mine, placed ? `You ${isOver(view.cup) ? "came" : "are"} ${placing(view.cup, standing)}` : "");
    table.update(view, you);
    teams.update(view);
    onChange(feed);
  }

  async function open() {
    const first = await api("GET", paged(path, "")).catch(() => null);
    if (!shown) return;
    if (!first) {
      retry = setTimeout(open, RETRY_MS);
      return;
    }
    const opened = new CupFeed(first);
    feed = opened;
    opened.on("change", () => draw(opened));
    opened.follow("");
    draw(opened);
  }

  open();
  return {
    element,
    destroy() {
      shown = false;
      clearTimeout(retry);
      feed?.close();
    },
  };
}
