/** @import { Game, View } from "../net/types.js" */
/** @import { Subject } from "./course.js" */

import { setTitle } from "../app/router.js";
import { loadGames } from "../net/api.js";
import { soloButton } from "../start/solo-button.js";
import { getPref } from "../state/prefs.js";
import { SITE_NAME } from "../state/site.js";
import { mainGames, relatedGames } from "../text/describe.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { notice } from "../ui/notice.js";
import { loadCourse } from "./course.js";
import { showGuide } from "./guide.js";
import { pairChart } from "./pairs.js";
import { createPuzzle } from "./puzzle.js";
import { racingSections } from "./racing.js";

/**
 * @param {string} [gameId] With none, the game that this browser last chose.
 * @returns {Promise<View>}
 */
export async function createPage(gameId) {
  const games = await loadGames();
  const listed = games.find(({ id }) => id === (gameId || getPref("game"))) ?? (gameId ? null : games[0]);
  if (!listed) {
    setTitle("No such game");
    const all = h("a", { class: "button primary", href: "/how-to-play" }, "See the games");
    return notice("help", "No such game", `${SITE_NAME} does not have a game by that name.`, all);
  }
  const subject = await loadCourse(listed.id);
  setTitle(`How to play ${listed.name}`);

  const { lead, tips, habits } = subject.course;
  const puzzles = tips.map(({ title, puzzle }) => createPuzzle(title, puzzle, subject));
  const strategy = h(
    "section",
    { class: "learn-part" },
    h("h2", null, "How to win"),
    h("p", { class: "learn-lead" }, lead),
    h(
      "ul",
      { class: "learn-tips" },
      tips.map(({ title, text }, i) =>
        h("li", null, h("h3", null, title), h("p", null, text), puzzles[i].element),
      ),
    ),
    h(
      "ul",
      { class: "learn-trio" },
      habits.map(([title, text]) => h("li", null, h("h3", null, title), h("p", null, text))),
    ),
  );

  return {
    element: h(
      "div",
      { class: "page learn" },
      rulesSection(subject, games),
      strategy,
      racingSections(subject),
    ),
    destroy() {
      for (const puzzle of puzzles) puzzle.destroy();
    },
  };
}

/**
 * @param {Subject} subject
 * @param {Game[]} games
 */
function rulesSection({ game, course }, games) {
  /** @param {Game} each */
  const tab = ({ id, name }) =>
    h("a", { href: `/how-to-play/${id}`, "aria-current": id === game.id ? "page" : null }, name);
  const rules = [...course.table, game.summary, ...(course.also ?? []), "Clear all 52 cards to win."];
  return h(
    "section",
    { class: "learn-rules felt on-felt" },
    h(
      "nav",
      { class: "learn-games", "aria-label": "Games" },
      h("div", { class: "learn-tabs" }, mainGames(games).map(tab)),
      h("div", { class: "learn-more" }, relatedGames(games).map(tab)),
    ),
    h(
      "div",
      { class: "learn-words" },
      h("h1", null, `How to play ${game.name}`),
      h(
        "ol",
        null,
        rules.map((rule) => h("li", null, rule === game.summary ? h("b", null, rule) : rule)),
      ),
      h(
        "div",
        { class: "row" },
        button("primary", () => showGuide(game.id), icon("play"), "Learn by playing"),
        soloButton("", game.id, () => ({ game: game.id, difficulty: "easy" }), "Play solo"),
      ),
    ),
    pairChart(game.mechanics.matches),
  );
}
