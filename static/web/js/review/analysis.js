/** @import { Entrant } from "../watch/standings.js" */
/** @import { Replay } from "./replay.js" */
/** @import { OpenRecord } from "./types.js" */
import { h } from "../ui/dom.js";
import { gainsChart } from "./gains-chart.js";
import { mistakesPanel } from "./mistakes.js";
import { standingsPanel } from "./standings.js";

/**
 * Everything under the replay: mistakes, standings and the chart of time gained.
 * @param {OpenRecord} record
 * @param {Replay} replay
 * @param {Map<string, Entrant>} entrants
 * @param {() => void} reveal brings the board into view
 */
export function analysis(record, replay, entrants, reveal) {
  return [
    h(
      "div",
      { class: "review-panels" },
      mistakesPanel(replay, entrants, record.difficulty !== null, reveal),
      standingsPanel(record, entrants, replay),
    ),
    gainsChart(replay, entrants, reveal),
  ];
}
