/** @import { Rating, Result, View, Visit } from "../net/types.js" */

import { createChart } from "../results/chart.js";
import { ratingChange, unrankedNote } from "../results/figures.js";
import { lateMovesNote } from "../results/late-moves.js";
import { raceLinks } from "../results/links.js";
import { podium } from "../results/podium.js";
import { standingsPanel } from "../results/standings.js";
import { verdict } from "../results/verdict.js";
import { findGame } from "../text/describe.js";
import { announce } from "../ui/announce.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { displayName } from "../ui/people.js";
import { createActions } from "./actions.js";
import { createNextRace } from "./next-race.js";
import { createSeats } from "./seats.js";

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
  announce(`${headline} ${detail}`);

  const series = createSeriesBadge(session, result);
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
        lateMovesNote(result, session.me),
        mine?.rating && newRating(mine.rating),
        mine?.state === "cleared" && unrankedNote(mine),
        series.element,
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
      for (const part of [series, actions, chart, next, seats]) part.destroy();
    },
  };
}

/**
 * Says who took the series with this race, for as long as the room does: the host can start a new one from here.
 * @param {Visit["session"]} session
 * @param {Result} result
 * @returns {View}
 */
function createSeriesBadge(session, { standings }) {
  const element = h("p", { class: "badge brass" });

  function draw() {
    const champion = standings.find(({ playerId }) => playerId === session.room?.series.winnerId);
    element.hidden = !champion;
    if (!champion) return;
    const takes = champion.playerId === session.me ? "You take" : `${displayName(champion, standings)} takes`;
    fill(element, icon("trophy"), `${takes} the series`);
  }

  draw();
  return { element, destroy: session.on("room", draw) };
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
