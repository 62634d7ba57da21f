/** @import { Visit } from "../room/page.js" */
/** @import { Rating, Result, View } from "../net/types.js" */

import { createActions } from "../room/actions.js";
import { createNextRace } from "../room/next-race.js";
import { createSeats } from "../room/seats.js";
import { findGame } from "../text/describe.js";
import { announce } from "../ui/announce.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { displayName } from "../ui/people.js";
import { createChart } from "./chart.js";
import { ratingChange, unrankedNote } from "./figures.js";
import { raceLinks } from "./links.js";
import { podium } from "./podium.js";
import { standingsPanel } from "./standings.js";
import { verdict } from "./verdict.js";

/**
 * The race just run, and the way into the next. The session must hold a result.
 * @param {Visit} visit
 * @returns {View}
 */
export function createResults(visit) {
  const { session } = visit;
  const result = /** @type {Result} */ (session.result);
  const { headline, detail, won } = verdict(result, session.me);
  const mine = result.standings.find(({ playerId }) => playerId === session.me);
  const champion = result.standings.find(({ playerId }) => playerId === session.room?.series.winnerId);
  const series =
    champion &&
    (champion.playerId === session.me ? "You take" : `${displayName(champion, result.standings)} takes`);
  announce(`${headline} ${detail}`);

  const actions = createActions(visit, "Rematch");
  const chart = createChart(session, result.raceId);
  const next = createNextRace(visit, "Next: ");
  const seats = createSeats(visit);
  const element = h(
    "div",
    { class: "stack" },
    h(
      "section",
      { class: "finale felt on-felt", "aria-label": "Results", "data-won": won },
      h(
        "div",
        { class: "finale-words" },
        h("p", { class: "eyebrow" }, `${findGame(result.game).name} · Results`),
        h("h2", null, headline),
        h("p", null, detail),
        mine?.rating && newRating(mine.rating),
        mine?.state === "cleared" && unrankedNote(mine),
        series && h("p", { class: "badge brass" }, icon("trophy"), `${series} the series`),
      ),
      podium(result, session.room?.race?.racers ?? []),
      actions.element,
    ),
    raceLinks(result, session.me),
    standingsPanel(session, result, "Standings"),
    chart.element,
    h("section", { class: "lobby felt on-felt" }, next.element, seats.element),
  );

  return {
    element,
    destroy() {
      for (const part of [actions, chart, next, seats]) part.destroy();
    },
  };
}

/** @param {Rating} rating */
function newRating(rating) {
  return h(
    "p",
    { class: "new-rating" },
    rating.provisional ? "Provisional rating " : "Rating ",
    h("b", null, Math.round(rating.value)),
    " ",
    ratingChange(rating),
  );
}
