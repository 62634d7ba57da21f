/** @import { Entrant } from "../watch/standings.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Replay } from "./replay.js" */

import { fill, h } from "../dom.js";
import { formatClock } from "../format.js";
import { icon } from "../icons.js";
import { comparison } from "./comparison.js";
import { formatAccuracy, formatSpan } from "./words.js";

/**
 * The followed racer's accuracy, and each play that lost them the deal.
 * @param {Replay} replay
 * @param {Map<string, Entrant>} entrants
 * @param {boolean} winnable whether the deal can be cleared at all
 * @param {() => void} reveal brings the board into view
 */
export function mistakesPanel(replay, entrants, winnable, reveal) {
  const element = h("section", { class: "panel mistakes" });
  /** @type {Recording | null} */
  let shown = null;
  /** @type {HTMLElement[]} */
  let rows = [];

  /** @param {Recording} run */
  function draw(run) {
    const { mistakes, accuracy, playerId, standing } = run;
    rows = mistakes.map((mistake) => {
      const onclick = () => {
        replay.show(mistake);
        reveal();
      };
      return h(
        "button",
        { type: "button", onclick },
        h(
          "span",
          null,
          h("b", null, `Move ${mistake.seq}`),
          " ",
          h("small", null, `at ${formatClock(run.timeOf(mistake.seq))}`),
        ),
        comparison(mistake),
        h(
          "span",
          null,
          h("b", null, formatSpan(mistake.costMs)),
          " ",
          h("small", null, mistake.recoveredSeq === null ? "to the end" : "lost"),
        ),
      );
    });
    const lostMs = mistakes.reduce((sum, { costMs }) => sum + costMs, 0);
    /** @type {(term: string, value: string | number) => HTMLElement} */
    const figure = (term, value) => h("div", null, h("dt", null, term), h("dd", null, value));
    const unjudged = winnable ? "No pair was played" : "This deal cannot be cleared";
    const spotless =
      accuracy === null ? `${unjudged}, so there is nothing to judge.` : "Every pair kept the deal winnable.";

    fill(
      element,
      h(
        "header",
        null,
        h("h2", null, h("bdi", null, entrants.get(playerId)?.name), !standing.ghost && "’s play"),
        !standing.bot &&
          h(
            "a",
            { class: "button quiet small", href: `/players/${run.source.playerId}` },
            "Profile",
            icon("arrow"),
          ),
      ),
      h(
        "dl",
        null,
        figure("Accuracy", formatAccuracy(accuracy)),
        figure(mistakes.length === 1 ? "Mistake" : "Mistakes", mistakes.length),
        figure("Time lost", formatSpan(lostMs)),
      ),
      rows.length > 0
        ? h(
            "ol",
            { "aria-label": "Mistakes" },
            rows.map((row) => h("li", null, row)),
          )
        : h("p", { class: "spotless" }, icon(accuracy === null ? "info" : "check"), spotless),
      h(
        "p",
        { class: "note" },
        "A mistake is a pair that turns a winnable position into a lost one. Accuracy is the share of pairs from winnable positions that did not.",
      ),
    );
  }

  function render() {
    const { run, coming } = replay;
    if (run !== shown) draw(run);
    shown = run;
    for (const [index, row] of rows.entries())
      row.ariaCurrent = run.mistakes[index] === coming ? "true" : null;
  }

  replay.on("change", render);
  render();
  return element;
}
