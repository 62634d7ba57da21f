/** @import { Attempt, Daily, Game, Standing, View } from "../net/types.js" */

import { createGlimpse } from "../boards/glimpse.js";
import { examples } from "../cards/examples.js";
import { figures, runFigures, unrankedNote } from "../results/figures.js";
import { enterRoom } from "../start/enter.js";
import { guideNewcomer } from "../start/newcomer.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { createShare } from "./share.js";

/**
 * One game's daily deal: the way into it or how it went, over the day's board.
 * @param {Game} game
 * @param {Daily} daily
 * @param {string | null} me
 * @returns {View}
 */
export function createDailyCard(game, { day, attempt }, me) {
  const done = attempt?.standing && finished(game, day, attempt.raceId, attempt.standing);
  const board = createGlimpse(
    { game: game.id, board: "daily", day },
    { tag: "h3", title: "Today’s times", me, onPage: done?.onPage },
  );
  const element = h(
    "section",
    { class: "daily-card", "aria-label": game.name },
    h(
      "div",
      { class: "daily-play felt on-felt" },
      h("header", null, h("h2", null, game.name), stateBadge(attempt)),
      done?.parts ?? unplayed(game, attempt),
    ),
    h("div", { class: "panel" }, board.element),
  );
  return { element, destroy: board.destroy };
}

/** @param {Attempt | null} attempt */
export function stateBadge(attempt) {
  if (!attempt) return h("span", { class: "badge" }, "Not played");
  return h(
    "span",
    { class: `badge ${attempt.standing ? "good" : "brass"}` },
    attempt.standing ? "Played" : "Under way",
  );
}

/**
 * @param {Game} game
 * @param {Attempt | null} attempt
 */
function unplayed(game, attempt) {
  const begin = () => enterRoom(start, `/daily/${game.id}`, {}, () => guideNewcomer(game.id));
  /** @type {HTMLElement} */
  const start = attempt
    ? h("a", { class: "button primary large", href: `/r/${attempt.roomCode}` }, "Resume", icon("arrow"))
    : button("primary large", begin, "Start my attempt", icon("arrow"));
  const terms = attempt
    ? "Your attempt has begun, and its clock is running."
    : "You get one attempt. Its 30 minutes run on if you leave.";
  return [
    examples(game.id),
    h("p", { class: "daily-rule" }, game.summary),
    h("div", { class: "daily-actions" }, h("p", { class: "note" }, icon("clock"), terms), start),
  ];
}

/**
 * @param {Game} game
 * @param {string} day
 * @param {string} raceId
 * @param {Standing} standing
 */
function finished(game, day, raceId, standing) {
  const share = createShare({ game, day, raceId, standing });
  const review = h("a", { class: "button large", href: `/races/${raceId}` }, "Review");
  const [result, moves] = runFigures(standing, game.id);
  const parts = [
    h(
      "div",
      { class: "daily-result" },
      figures([result, ["Rank", share.rank], moves]),
      share.strip,
      unrankedNote(standing),
    ),
    h("div", { class: "daily-actions" }, share.button, review),
  ];
  return { parts, onPage: share.onPage };
}
