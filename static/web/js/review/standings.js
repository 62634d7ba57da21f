/** @import { RaceRecord } from "../types.js" */
/** @import { Entrant } from "../watch/standings.js" */
/** @import { Replay } from "./replay.js" */
import { h } from "../dom.js";
import { formatCount } from "../format.js";
import { avatar, botBadge } from "../people.js";
import { isUnranked, unrankedNotes } from "../results/unranked.js";
import { ENDINGS, outcome } from "../results/verdict.js";
import { loadStyles } from "../styles.js";
import { formatAccuracy } from "./words.js";

await loadStyles("standings");

/**
 * The finishing order. With a replay it also gives accuracy, and a name follows that racer.
 * @param {RaceRecord} record
 * @param {Map<string, Entrant>} entrants
 * @param {Replay | null} replay
 */
export function standingsPanel({ standings, dealCode }, entrants, replay) {
  const rows = standings.map((standing, index) => {
    const { playerId, bot } = standing;
    const name = [
      avatar(standing, standings),
      h("span", { class: "who-name" }, h("bdi", null, entrants.get(playerId)?.name), " ", bot && botBadge()),
    ];
    const who = replay
      ? h("button", { type: "button", class: "who", onclick: () => replay.follow(playerId) }, name)
      : h("span", { class: "who" }, name);
    return h(
      "tr",
      null,
      h("td", { class: "place" }, standing.place),
      h("th", { scope: "row" }, who),
      h(
        "td",
        null,
        h("b", null, outcome(standing)),
        " ",
        h("small", null, isUnranked(standing) ? "Unranked" : ENDINGS[standing.state]),
      ),
      h("td", { class: "moves" }, standing.moves),
      h("td", null, replay ? formatAccuracy(replay.runs[index].accuracy) : formatCount(standing.score)),
    );
  });
  const head = h(
    "tr",
    null,
    h("th", { scope: "col", class: "place" }, h("span", { class: "visually-hidden" }, "Place")),
    ["Racer", "Result", "Moves", replay ? "Accuracy" : "Score"].map((name) =>
      h("th", { scope: "col", class: name.toLowerCase() }, name),
    ),
  );

  if (replay && rows.length > 1) {
    const markFollowed = () => {
      for (const [index, row] of rows.entries())
        row.ariaCurrent = replay.runs[index] === replay.run ? "true" : null;
    };
    replay.on("change", markFollowed);
    markFollowed();
  }

  const notes = unrankedNotes(standings);
  const table = h("table", { "aria-label": "Standings" }, h("thead", null, head), h("tbody", null, rows));
  return h(
    "section",
    { class: "panel standings" },
    h(
      "header",
      null,
      h("h2", null, "Standings"),
      dealCode && h("p", { class: "deal" }, h("code", null, dealCode)),
    ),
    h(
      "div",
      { class: "standings-scroll", role: "group", "aria-label": "All racers", tabindex: 0 },
      table,
      notes.length > 0 && h("ul", { class: "standings-notes" }, notes),
    ),
  );
}
