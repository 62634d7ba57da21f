/** @import { Child } from "../ui/dom.js" */
/** @import { Standing } from "../net/types.js" */
import { isRemoved } from "../net/standings.js";
import { h } from "../ui/dom.js";
import { isUnranked, runNotes } from "./unranked.js";
import { ENDINGS, outcome } from "./verdict.js";

/** @typedef {[heading: string, cell: (standing: Standing, index: number) => Child]} Column */

/**
 * A finishing order, with a note on each unranked run. It needs standings.css, in a `.standings` panel.
 * @param {{ game: string, standings: Standing[] }} race
 * @param {(standing: Standing) => Child} who draws a racer
 * @param {Column[]} extra follow the result and the moves
 * @param {string[]} [remarks] follow the notes
 */
export function standingsTable({ game, standings }, who, extra, remarks = []) {
  /** @type {Column[]} */
  const columns = [
    ["Result", (standing) => resultOf(standing, game)],
    ["Moves", ({ moves, absent }) => (absent ? "–" : moves)],
    ...extra,
  ];
  const head = h(
    "tr",
    null,
    h("th", { scope: "col", class: "place" }, h("span", { class: "visually-hidden" }, "Place")),
    h("th", { scope: "col", class: "racer" }, "Racer"),
    columns.map(([heading]) => h("th", { scope: "col", class: heading.toLowerCase() }, heading)),
  );
  const rows = standings.map((standing, index) =>
    h(
      "tr",
      null,
      h("td", { class: "place" }, standing.absent || isRemoved(standing) ? "–" : standing.place),
      h("th", { scope: "row" }, who(standing)),
      columns.map(([heading, cell]) => h("td", { class: heading.toLowerCase() }, cell(standing, index))),
    ),
  );
  const notes = [...runNotes(standings), ...remarks.map((remark) => h("li", null, remark))];
  const element = h(
    "div",
    { class: "standings-scroll", role: "group", "aria-label": "All racers", tabindex: 0 },
    h("table", { "aria-label": "Standings" }, h("thead", null, head), h("tbody", null, rows)),
    notes.length > 0 && h("ul", { class: "standings-notes" }, notes),
  );
  return { element, rows };
}

/**
 * @param {Standing} standing
 * @param {string} game
 */
function resultOf(standing, game) {
  return [h("b", null, outcome(standing, game)), " ", h("small", null, endingOf(standing))];
}

/** @param {Standing} standing */
function endingOf(standing) {
  if (isRemoved(standing)) return "Removed";
  if (standing.absent) return "Not rated";
  if (standing.startDelayS && standing.timeMs !== null) return "Later start";
  return isUnranked(standing) ? "Unranked" : ENDINGS[standing.state];
}
