/** @import { Game } from "../net/types.js" */
/** @import { WaysIn } from "./ways-in.js" */
import { dailyPath } from "../app/paths.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { icon } from "../ui/icons.js";

/**
 * The related games, each with every way in but quick match, which would scatter a small crowd.
 * @param {Game[]} games
 * @param {WaysIn} waysIn
 */
export function moreGames(games, waysIn) {
  return h(
    "section",
    { class: "home-more" },
    h("h2", null, "More games"),
    h("p", { class: "soft" }, "From the same family, to play alone or with friends."),
    h(
      "div",
      { class: "game-tiles" },
      games.map((game) => tile(game, waysIn)),
    ),
  );
}

/**
 * @param {Game} game
 * @param {WaysIn} waysIn
 */
function tile({ id, name, summary }, waysIn) {
  /** @type {HTMLElement} */
  const solo = button("small", () => waysIn.solo(solo, id), icon("card"), "Solo");
  /** @type {HTMLElement} */
  const friends = button("small", () => waysIn.friends(friends, id), icon("people"), "Race friends");
  /** @type {(href: string, text: string) => HTMLElement} */
  const link = (href, text) => h("a", { class: "button quiet small", href }, text);
  const actions = [
    solo,
    friends,
    link(dailyPath(id), "Daily deal"),
    link(`/how-to-play/${id}`, "How to play"),
  ];
  // Out of their tile, as in a screen reader's list of links, the four sets would be alike.
  for (const action of actions) action.ariaLabel = `${action.textContent}: ${name}`;
  return h(
    "article",
    { class: "game-tile" },
    emblem(id),
    h("div", null, h("h3", null, name), h("p", null, summary)),
    h("div", { class: "game-tile-actions" }, actions),
  );
}
