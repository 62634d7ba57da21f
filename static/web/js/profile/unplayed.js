/** @import { Game } from "../net/types.js" */

import { enterSolo } from "../start/enter.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * The games with no statistics to show, in one line. On the player's own page each is a way to get some.
 * @param {Game[]} games
 * @param {boolean} own
 */
export function unplayedGames(games, own) {
  return h(
    "section",
    { class: "profile-unplayed" },
    h("h2", null, "Not played yet"),
    own
      ? h("div", { class: "row" }, games.map(playButton))
      : h("p", { class: "soft" }, games.map(({ name }) => name).join(", ")),
  );
}

/** @param {Game} game */
function playButton({ id, name }) {
  /** @type {HTMLElement} */
  const play = button("small", () => enterSolo(play, { game: id }), icon("play"), name);
  play.ariaLabel = `Play ${name} solo`;
  return play;
}
