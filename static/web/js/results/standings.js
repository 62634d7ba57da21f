/** @import { RoomSession } from "../session.js" */
/** @import { Result, Standing } from "../types.js" */
import { copy } from "../clipboard.js";
import { iconButton } from "../controls.js";
import { dealName } from "../describe.js";
import { h } from "../dom.js";
import { formatCount } from "../format.js";
import { avatar, botBadge, displayName } from "../people.js";
import { loadStyles } from "../styles.js";
import { ratingChange } from "./figures.js";
import { isUnranked, unrankedNotes } from "./unranked.js";
import { ENDINGS, outcome } from "./verdict.js";

await loadStyles("figures", "standings");

/**
 * @param {RoomSession} session
 * @param {Result} result
 * @param {string} title
 */
export function standingsPanel(session, { standings, dealCode, difficulty, rated }, title) {
  const racers = session.room?.race?.racers;
  const ratings = standings.some(({ rating }) => rating);
  const notes = unrankedNotes(standings);
  if (standings.some(({ rating }) => rating?.provisional))
    notes.push(h("li", null, "A rating with a question mark is provisional."));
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
          h(
            standing.bot ? "span" : "a",
            { class: "clip", href: standing.bot ? null : `/players/${standing.playerId}` },
            displayName(standing, standings),
          ),
          standing.bot && botBadge(),
        ),
      ),
      h(
        "td",
        null,
        h("b", null, outcome(standing)),
        " ",
        h("small", null, ENDINGS[standing.state] ?? (isUnranked(standing) && "Unranked")),
      ),
      h("td", { class: "moves" }, standing.moves),
      h("td", { class: "score" }, formatCount(standing.score)),
      ratings && ratingCell(standing),
    ),
  );
  const head = h(
    "tr",
    null,
    h("th", { scope: "col", class: "place" }, h("span", { class: "visually-hidden" }, "Place")),
    ["Racer", "Result", "Moves", "Score", ...(ratings ? ["Rating"] : [])].map((name) =>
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
          `${dealName(difficulty)} · ${rated ? "Rated" : "Casual"} `,
          h("code", null, dealCode),
        ),
        iconButton("copy", "Copy deal code", () => copy(dealCode, "Deal code")),
      ),
    ),
    h(
      "div",
      { class: "standings-scroll", role: "group", "aria-label": "All racers", tabindex: 0 },
      table,
      notes.length > 0 && h("ul", { class: "standings-notes" }, notes),
    ),
  );
}

/** @param {Standing} standing */
function ratingCell({ rating }) {
  if (!rating) return h("td", null, "–");
  const value = `${Math.round(rating.value)}${rating.provisional ? "?" : ""}`;
  return h("td", null, ratingChange(rating), " ", h("small", null, value));
}
