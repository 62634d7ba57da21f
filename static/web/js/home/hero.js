/** @import { Game, Room } from "../types.js" */
import { button, segmented, select } from "../controls.js";
import { DIFFICULTIES, findGame } from "../describe.js";
import { fill, h } from "../dom.js";
import { enterRoom, enterSolo } from "../enter.js";
import { examples } from "../examples.js";
import { icon } from "../icons.js";
import { guideNewcomer, prepareGuide } from "../newcomer.js";
import { getPref, setPref } from "../prefs.js";
import { createNameField } from "./name.js";

/**
 * The ways into a race, beside the rule of the chosen game.
 * @param {Game[]} games
 * @param {string} name
 * @param {Room[]} unfinished
 */
export function hero(games, name, unfinished) {
  let game = games.find(({ id }) => id === getPref("game")) ?? games[0];

  const rule = h("div", { class: "hero-rule" });
  const nameField = createNameField(name);
  const play = button("primary large", () => enter(play, "/quick-match"), "Play now", icon("arrow"));
  const friends = button("way-in", () => enter(friends, "/rooms"), icon("people"), "Race friends");
  const daily = h("a", { class: "button way-in", href: "/daily" }, icon("calendar"), "Daily deal");
  const solo = button("way-in", playSolo, icon("card"), "Solo");
  let levelChosen = false;
  const level = select("Solo difficulty", DIFFICULTIES, getPref("soloDifficulty"), (chosen) => {
    levelChosen = true;
    setPref("soloDifficulty", chosen);
  });

  /** Solo resumes an unfinished game, unless the player has just asked for another difficulty. */
  function playSolo() {
    const difficulty = getPref("soloDifficulty");
    const begun = unfinished.find((room) => room.mode === "solo" && room.game === game.id);
    if (levelChosen && begun && begun.difficulty !== difficulty)
      enterSolo(solo, { game: game.id, difficulty, fresh: true });
    else enter(solo, "/solo");
  }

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
   * @param {"/quick-match" | "/rooms" | "/solo"} path
   */
  function enter(pressed, path) {
    const body = { game: game.id, ...(path === "/solo" && { difficulty: getPref("soloDifficulty") }) };
    return enterRoom(pressed, path, body, async () => {
      await nameField.save();
      // A host wants the invite first, and the lobby shows the rule.
      if (path !== "/rooms") await guideNewcomer(body.game);
    });
  }

  prepareGuide();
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
      h("div", { class: "hero-actions" }, play, friends, daily, solo),
      h(
        "div",
        { class: "hero-terms" },
        nameField.element,
        h("div", { class: "solo-level" }, h("span", { class: "soft" }, "Solo on"), level),
      ),
    ),
    rule,
  );
}
