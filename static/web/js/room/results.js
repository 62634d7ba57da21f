/** @import { Rating, Result, View, Visit } from "../net/types.js" */

import { rivalsPanel } from "../friends/rivals.js";
import { createChart } from "../results/chart.js";
import { ratingChange, uncountedNote, unrankedNote } from "../results/figures.js";
import { lateMovesNote } from "../results/late-moves.js";
import { raceLinks } from "../results/links.js";
import { withCurrentNames } from "../results/names.js";
import { podium } from "../results/podium.js";
import { standingsPanel } from "../results/standings.js";
import { verdict } from "../results/verdict.js";
import { findGame, roundName } from "../text/describe.js";
import { announce } from "../ui/announce.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { displayName } from "../ui/people.js";
import { createActions } from "./actions.js";
import { createNextRace } from "./next-race.js";
import { createSeats } from "./seats.js";

/**
 * The race just run, and the way into the next. The session must hold a result.
 * @param {Visit} visit
 * @param {View} [actions]
 * @returns {View}
 */
export function createResults(visit, actions = createActions(visit, "Rematch")) {
  const { session } = visit;
  const arrived = /** @type {Result} */ (session.result);
  const { headline, detail, won } = verdict(arrived, session.me);
  const mine = arrived.standings.find(({ playerId }) => playerId === session.me);
  announce(`${headline} ${detail}`);

  const series = createSeriesBadge(session, arrived);
  const cup = session.room?.cup;
  const next = createNextRace(visit, "Next: ");
  const seats = createSeats(visit);
  const heading = h("h2");
  // These show names, and are drawn again if one changes.
  let steps = h("div");
  let standings = h("section");
  /** @type {HTMLElement} */
  let rivals = h("section");
  /** @type {View} */
  let chart = { element: h("section"), destroy() {} };
  let names = "";
  const element = h(
    "div",
    { class: "stack" },
    h(
      "section",
      { class: "finale felt on-felt", "aria-label": "Results", "data-won": won },
      h(
        "div",
        { class: "finale-words" },
        h("p", { class: "eyebrow" }, `${findGame(arrived.game).name} · ${cup ? roundName(cup) : "Results"}`),
        heading,
        h("p", null, detail),
        lateMovesNote(arrived, session.me),
        mine?.rating && newRating(mine.rating),
        mine && uncountedNote(mine),
        mine?.state === "cleared" && unrankedNote(mine),
        series.element,
      ),
      steps,
      actions.element,
    ),
    raceLinks(arrived, session.me),
    standings,
    rivals,
    chart.element,
    h("section", { class: "lobby felt on-felt" }, next.element, seats.element),
  );

  function drawNames() {
    const result = withCurrentNames(arrived, session.room);
    const current = JSON.stringify(result.standings.map(({ name }) => name));
    if (current === names) return;
    names = current;
    setText(heading, verdict(result, session.me).headline);
    steps = swap(steps, podium(result, session.room?.race?.racers ?? []));
    standings = swap(standings, standingsPanel(session, result, "Standings"));
    rivals = swap(rivals, rivalsPanel(result.standings, session.me) ?? h("section", { hidden: true }));
    const redrawn = createChart(session, result.raceId);
    chart.destroy();
    swap(chart.element, redrawn.element);
    chart = redrawn;
  }

  const stop = session.on("room", () => session.room?.race?.id === arrived.raceId && drawNames());
  drawNames();
  return {
    element,
    destroy() {
      stop();
      for (const part of [series, actions, chart, next, seats]) part.destroy();
    },
  };
}

/**
 * @template {HTMLElement} E
 * @param {E} old
 * @param {E} next
 */
function swap(old, next) {
  old.replaceWith(next);
  return next;
}

/**
 * Says who took the series with this race, for as long as the room does: the host can start a new one from here.
 * @param {Visit["session"]} session
 * @param {Result} result
 * @returns {View}
 */
function createSeriesBadge(session, result) {
  const element = h("p", { class: "badge brass" });

  function draw() {
    const { standings } = withCurrentNames(result, session.room);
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
