/** @import { Game, Invitation } from "../types.js" */
import { api, explain } from "../api.js";
import { button, segmented } from "../controls.js";
import { findGame } from "../describe.js";
import { fill, h } from "../dom.js";
import { examples } from "../examples.js";
import { icon } from "../icons.js";
import { ensurePlayer } from "../identity.js";
import { getPref, setPref } from "../prefs.js";
import { navigate } from "../router.js";
import { toast } from "../toast.js";
import { createNameField } from "./name.js";

/**
 * The ways into a race, beside the rule of the chosen game.
 * @param {Game[]} games
 * @param {string} name
 */
export function hero(games, name) {
  let game = games.find(({ id }) => id === getPref("game")) ?? games[0];
  let entering = false;

  const rule = h("div", { class: "hero-rule" });
  const nameField = createNameField(name);
  const play = button("primary large", () => enter(play, "/quick-match"), "Play now", icon("arrow"));
  const friends = button("large", () => enter(friends, "/rooms"), icon("people"), "Race friends");

  /** @param {string} id */
  function choose(id) {
    game = findGame(games, id);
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

  /**
   * @param {HTMLButtonElement} pressed
   * @param {string} path
   */
  async function enter(pressed, path) {
    if (entering) return;
    entering = true;
    pressed.setAttribute("aria-busy", "true");
    try {
      await nameField.save();
      await ensurePlayer();
      /** @type {Invitation} */
      const { room } = await api("POST", path, { game: game.id });
      if (pressed.isConnected) navigate(`/r/${room.code}`);
    } catch (error) {
      toast(explain(error));
    }
    entering = false;
    pressed.removeAttribute("aria-busy");
  }

  drawRule();
  const choices = games.map((each) => /** @type {[string, string]} */ ([each.id, each.name]));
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
      segmented("Game", choices, game.id, choose),
      h("div", { class: "hero-actions" }, play, friends),
      nameField.element,
    ),
    rule,
  );
}
