/** @import { Game, View } from "../net/types.js" */
import { createGlimpse } from "../boards/glimpse.js";
import { getPref, onPref } from "../state/prefs.js";
import { fill, h } from "../ui/dom.js";

/**
 * The fastest at whichever game is chosen above.
 * @param {Game[]} games
 * @param {string | null} me
 * @returns {View}
 */
export function createLeaders(games, me) {
  const element = h("section", { class: "home-leaders" });
  /** @type {View | undefined} */
  let glimpse;

  function draw() {
    const game = games.find(({ id }) => id === getPref("game")) ?? games[0];
    glimpse?.destroy();
    glimpse = createGlimpse({ game: game.id, board: "fastest" }, { tag: "h2", title: "Fastest", me });
    glimpse.element
      .querySelector("h2")
      ?.append(" ", h("small", { class: "leaders-scope" }, `${game.name} · Medium`));
    fill(element, glimpse.element);
  }

  const stop = onPref("game", draw);
  draw();
  return {
    element,
    destroy() {
      stop();
      glimpse?.destroy();
    },
  };
}
