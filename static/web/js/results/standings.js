/** @import { RoomSession } from "../session.js" */
/** @import { Result } from "../types.js" */
import { copy } from "../clipboard.js";
import { iconButton } from "../controls.js";
import { h } from "../dom.js";
import { capitalise } from "../format.js";
import { avatar, botBadge, displayName } from "../people.js";
import { outcome } from "./verdict.js";

/** @type {Record<string, string>} */
const ENDINGS = { resigned: "Resigned", timed_out: "Out of time" };

/**
 * @param {RoomSession} session
 * @param {Result} result
 * @param {string} title
 */
export function standingsPanel(session, { standings, dealCode, difficulty, rated }, title) {
  const racers = session.room?.race?.racers;
  const rows = standings.map((standing) =>
    h(
      "tr",
      { "aria-current": standing.playerId === session.me ? "true" : null },
      h("td", { class: "place" }, standing.place),
      h(
        "th",
        { scope: "row" },
        h(
          "span",
          { class: "who" },
          avatar(standing, racers),
          h("span", { class: "clip" }, displayName(standing, standings)),
          standing.bot && botBadge(),
        ),
      ),
      h("td", null, h("b", null, outcome(standing)), " ", h("small", null, ENDINGS[standing.state])),
      h("td", { class: "moves" }, standing.moves),
      h("td", null, standing.score.toLocaleString("en")),
    ),
  );
  const head = h(
    "tr",
    null,
    h("th", { scope: "col", class: "place" }, h("span", { class: "visually-hidden" }, "Place")),
    ["Racer", "Result", "Moves", "Score"].map((name) =>
      h("th", { scope: "col", class: name.toLowerCase() }, name),
    ),
  );
  const table = h("table", { "aria-label": "Standings" }, h("thead", null, head), h("tbody", null, rows));

  return h(
    "section",
    { class: "panel standings" },
    h(
      "header",
      null,
      h("h2", null, title),
      h(
        "p",
        { class: "deal" },
        h(
          "span",
          null,
          `${capitalise(difficulty)} · ${rated ? "Rated" : "Casual"} `,
          h("code", null, dealCode),
        ),
        iconButton("copy", "Copy deal code", () => copy(dealCode, "Deal code")),
      ),
    ),
    h("div", { class: "standings-scroll", role: "group", "aria-label": "All racers", tabindex: 0 }, table),
  );
}
