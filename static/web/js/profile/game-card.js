/** @import { Game, Player, View } from "../net/types.js" */
/** @import { Stats } from "./types.js" */

import { figures } from "../results/figures.js";
import { enterSolo } from "../start/enter.js";
import { plural } from "../text/format.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { statistics } from "./numbers.js";
import { createRatingChart } from "./rating-chart.js";

/**
 * One player's record at one game.
 * @param {Game} game
 * @param {Stats} stats
 * @param {{ player: Player, own: boolean }} whose
 * @returns {View}
 */
export function createGameCard(game, stats, whose) {
  const { rating, ratingHistory, victories } = stats;
  const chart = ratingHistory?.length ? createRatingChart(ratingHistory) : null;
  const unrated = h(
    "p",
    { class: "rating-chart soft" },
    "The rating chart begins with the first rated race.",
  );
  const element = h(
    "section",
    { class: "panel profile-game", "aria-label": game.name },
    h(
      "header",
      null,
      h(
        "div",
        null,
        h("h2", null, game.name),
        h("small", null, plural(victories, "rated victory", "rated victories")),
      ),
      rating
        ? h(
            "p",
            { class: "profile-rating" },
            h("b", null, Math.round(rating.value)),
            h("small", null, rating.provisional ? "Provisional" : "Rating"),
          )
        : h("p", { class: "badge" }, "Unrated"),
    ),
    chart?.element ?? unrated,
    figures(statistics(stats)),
    h("div", { class: "row" }, actions(game, stats, whose)),
  );
  return { element, destroy: () => chart?.destroy() };
}

/**
 * @param {Game} game
 * @param {Stats} stats
 * @param {{ player: Player, own: boolean }} whose
 */
function actions(game, { fastestRaceId: raceId }, { player, own }) {
  if (!raceId) {
    /** @type {HTMLElement} */
    const play = button("", () => enterSolo(play, { game: game.id }), icon("play"), `Play ${game.name} solo`);
    return [own && play];
  }
  const ghost = { raceId, playerId: player.id };
  /** @type {HTMLElement} */
  const race = own
    ? button("solid", () => enterSolo(race, { game: game.id, ghost }), icon("ghost"), "Race my best")
    : h(
        "a",
        { class: "button solid", href: `/challenge/${raceId}/${player.id}` },
        icon("ghost"),
        "Race their best",
      );
  return [race, h("a", { class: "button", href: `/races/${raceId}?player=${player.id}` }, "Replay")];
}
