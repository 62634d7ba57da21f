/** @import { RaceRecord, Standing } from "../net/types.js" */
/** @import { Entrant } from "../watch/standings.js" */
/** @import { Replay } from "./replay.js" */

import { reportRacerButton } from "../report/open.js";
import { standingsTable } from "../results/standings-table.js";
import { formatCount } from "../text/format.js";
import { h } from "../ui/dom.js";
import { avatar, botBadge } from "../ui/people.js";
import { formatAccuracy } from "./words.js";

/**
 * The finishing order. With a replay it also gives accuracy, and a name follows that racer.
 * @param {RaceRecord} record
 * @param {Map<string, Entrant>} entrants
 * @param {Replay | null} replay
 */
export function standingsPanel({ raceId, game, standings, dealCode }, entrants, replay) {
  /** @param {Standing} standing */
  function who(standing) {
    const { playerId, bot } = standing;
    const name = [
      avatar(standing, standings),
      h("span", { class: "who-name" }, h("bdi", null, entrants.get(playerId)?.name), " ", bot && botBadge()),
    ];
    return replay
      ? h("button", { type: "button", class: "who", onclick: () => replay.follow(playerId) }, name)
      : h("span", { class: "who" }, name);
  }

  const { element, rows } = standingsTable({ game, standings }, who, [
    replay
      ? ["Accuracy", (_, index) => formatAccuracy(replay.runs[index].accuracy)]
      : ["Score", ({ score }) => formatCount(score)],
  ]);

  if (replay && rows.length > 1) {
    const markFollowed = () => {
      for (const [index, row] of rows.entries())
        row.ariaCurrent = replay.runs[index] === replay.run ? "true" : null;
    };
    replay.on("change", markFollowed);
    markFollowed();
  }

  return h(
    "section",
    { class: "panel standings" },
    h(
      "header",
      null,
      h("h2", null, "Standings"),
      dealCode && h("p", { class: "deal" }, h("code", null, dealCode)),
    ),
    element,
    reportRacerButton({ raceId, standings }),
  );
}
