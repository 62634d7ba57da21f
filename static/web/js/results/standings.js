/** @import { RoomSession } from "../net/session.js" */
/** @import { Column } from "./standings-table.js" */
/** @import { Result, Standing } from "../net/types.js" */

import { profilePath } from "../app/paths.js";
import { reportRacerButton } from "../report/open.js";
import { dealName } from "../text/describe.js";
import { formatCount } from "../text/format.js";
import { copy } from "../ui/clipboard.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { avatar, botBadge, displayName } from "../ui/people.js";
import { ratingChange } from "./figures.js";
import { standingsTable } from "./standings-table.js";
import { didNotCount } from "./unranked.js";

/**
 * @param {RoomSession} session
 * @param {Result} result
 * @param {string} title
 */
export function standingsPanel(session, result, title) {
  const { standings, dealCode, difficulty, rated } = result;
  const kind = rated ? "Rated" : didNotCount(result) ? "Not rated" : "Casual";
  /** @param {Standing} standing */
  function who(standing) {
    const href = profilePath(standing);
    return h(
      "span",
      { class: "who" },
      avatar(standing, session.room?.race?.racers),
      h(href ? "a" : "span", { class: "clip", translate: "no", href }, displayName(standing, standings)),
      standing.bot && botBadge(),
    );
  }
  /** @type {Column[]} */
  const columns = [["Score", ({ score }) => formatCount(score)]];
  if (standings.some(({ rating }) => rating)) columns.push(["Rating", ratingOf]);
  const provisional = standings.some(({ rating }) => rating?.provisional);
  const remarks = provisional ? ["A rating with a question mark is provisional."] : [];
  const { element, rows } = standingsTable(result, who, columns, remarks);
  rows[standings.findIndex(({ playerId }) => playerId === session.me)]?.setAttribute("aria-current", "true");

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
        h("span", null, `${dealName(difficulty)} · ${kind} `, h("code", null, dealCode)),
        iconButton("copy", "Copy deal code", () => copy(dealCode, "Deal code")),
      ),
    ),
    element,
    reportRacerButton(result),
  );
}

/** @param {Standing} standing */
function ratingOf({ rating }) {
  if (!rating) return "–";
  const value = `${Math.round(rating.value)}${rating.provisional ? "?" : ""}`;
  return [ratingChange(rating), " ", h("small", null, value)];
}
