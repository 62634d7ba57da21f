/** @import { Entrant } from "../watch/standings.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Replay } from "./replay.js" */

import { profilePath } from "../app/paths.js";
import { formatClock } from "../text/format.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { comparison } from "./comparison.js";
import { continuationOffer } from "./continuation.js";
import { formatAccuracy, formatSpan, playName } from "./words.js";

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
        comparison(mistake, replay),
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
    const play = playName(replay.game);
    const played = run.moves.some(({ action }) => ["remove", "draw", "shift"].includes(action));
    // The solver decides every position of a game of pairs. In the others it may give up on one.
    const certain = play === "pair";
    const idle = certain ? "No pair was played" : "No play was made";
    const unjudged = played ? "No play was made from a position proved winnable" : idle;
    const flawless = certain
      ? "Every pair kept the deal winnable."
      : "The solver found no play that lost the deal.";
    const doubt = certain ? "This deal cannot be cleared" : "This deal is not proved winnable";
    const spotless =
      accuracy === null ? `${winnable ? unjudged : doubt}, so there is nothing to judge.` : flawless;
    const profile = profilePath({ ...standing, ...standing.ghost });

    fill(
      element,
      h(
        "header",
        null,
        h("h2", null, h("bdi", null, entrants.get(playerId)?.name), !standing.ghost && "’s play"),
        profile && h("a", { class: "button quiet small", href: profile }, "Profile", icon("arrow")),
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
      continuationOffer(replay, reveal),
      h(
        "p",
        { class: "note" },
        `A mistake is a ${play} that turns a winnable position into a lost one. Accuracy is the share of ${play}s from winnable positions that did not.${certain ? "" : " A play that the solver cannot decide is not counted."}`,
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
