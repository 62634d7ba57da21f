/** @import { Game } from "../net/types.js" */
/** @import { WaysIn } from "./ways-in.js" */

import { examples } from "../cards/examples.js";
import { prepareGuide } from "../start/newcomer.js";
import { getPref, setPref } from "../state/prefs.js";
import { DIFFICULTIES, findGame } from "../text/describe.js";
import { button, segmented, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { gameChoices } from "../ui/game-picker.js";
import { icon } from "../ui/icons.js";

/**
 * The ways into a race, beside the rule of the chosen game.
 * @param {Game[]} games The main ones.
 * @param {HTMLElement} nameField
 * @param {HTMLElement} activity
 * @param {WaysIn} waysIn
 * @param {HTMLElement[]} yours The player's rooms and cups.
 */
export function hero(games, nameField, activity, waysIn, yours) {
  let game = games.find(({ id }) => id === getPref("game")) ?? games[0];

  const rule = h("div", { class: "hero-rule" });
  /** @type {HTMLElement} */
  const play = button("primary large", () => waysIn.quickMatch(play, game.id), "Play now", icon("arrow"));
  /** @type {HTMLElement} */
  const friends = button("way-in", () => waysIn.friends(friends, game.id), icon("people"), "Race friends");
  const daily = h("a", { class: "button way-in", href: "/daily" }, icon("calendar"), "Daily deal");
  /** @type {HTMLElement} */
  const solo = button("way-in", () => waysIn.solo(solo, game.id), icon("card"), "Solo");
  const level = select("Solo difficulty", DIFFICULTIES, getPref("soloDifficulty"), (chosen) =>
    setPref("soloDifficulty", chosen),
  );

  /** @param {string} id */
  function choose(id) {
    game = findGame(id);
    setPref("game", id);
    drawRule();
  }

  function drawRule() {
    fill(
      rule,
      examples(game.id),
      h("div", null, h("h2", null, `${game.name} in one line`), h("p", null, game.summary)),
    );
  }

  prepareGuide();
  drawRule();
  return h(
    "section",
    { class: "hero felt on-felt" },
    h(
      "div",
      { class: "hero-play" },
      h("h1", null, "Solitaire, ", h("em", null, "as a race.")),
      h(
        "p",
        { class: "hero-pitch" },
        "Everyone gets the same deal. Pair off the top cards, and be first to clear the table.",
      ),
      segmented("Game", gameChoices(games), game.id, choose),
      activity,
      h("div", { class: "hero-actions" }, play, friends, daily, solo),
      h(
        "div",
        { class: "hero-terms" },
        nameField,
        h("div", { class: "solo-level" }, h("span", { class: "soft" }, "Solo on"), level),
      ),
    ),
    yours,
    rule,
  );
}
