/** @import { Game, View } from "../types.js" */
/** @import { GameRules } from "./rules.js" */
import { loadGames } from "../api.js";
import { soloButton } from "../challenge/solo-button.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { notice } from "../notice.js";
import { getPref } from "../prefs.js";
import { setTitle } from "../router.js";
import { loadStyles } from "../styles.js";
import { showGuide } from "./guide.js";
import { LESSONS } from "./lessons.js";
import { pairChart } from "./pairs.js";
import { createPuzzle } from "./puzzle.js";
import { racingSections } from "./racing.js";
import { loadRules } from "./rules.js";
import { HABITS, STRATEGIES } from "./strategy.js";

await loadStyles("cards", "table-piles", "table-controls", "guide", "learn");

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
    return notice("help", "No such game", "Impatience does not have a game by that name.", all);
  }
  const game = await loadRules(listed.id);
  setTitle(`How to play ${game.name}`);

  const tips = STRATEGIES[game.id]?.tips ?? [];
  const puzzles = tips.map(({ title, puzzle }) => createPuzzle(title, puzzle, game));
  const strategy = h(
    "section",
    { class: "learn-part" },
    h("h2", null, "How to win"),
    h(
      "p",
      { class: "learn-lead" },
      "Every deal that Impatience picks can be cleared, and every card is in plain sight. You lose only by giving a card the wrong partner.",
    ),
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
      HABITS.map(([title, text]) => h("li", null, h("h3", null, title), h("p", null, text))),
    ),
  );

  return {
    element: h(
      "div",
      { class: "page learn" },
      rulesSection(game, games),
      tips.length > 0 && strategy,
      racingSections(),
    ),
    destroy() {
      for (const puzzle of puzzles) puzzle.destroy();
    },
  };
}

/**
 * @param {GameRules} game
 * @param {Game[]} games
 */
function rulesSection(game, games) {
  const tabs = games.map(({ id, name }) =>
    h("a", { href: `/how-to-play/${id}`, "aria-current": id === game.id ? "page" : null }, name),
  );
  const rules = [
    STRATEGIES[game.id]?.layout,
    "Only the last card of each pile can be played. Cards never move between piles.",
    game.summary,
    "Clear all 52 cards to win.",
  ];
  return h(
    "section",
    { class: "learn-rules felt on-felt" },
    h(
      "div",
      { class: "learn-words" },
      h("nav", { class: "learn-tabs", "aria-label": "Games" }, tabs),
      h("h1", null, `How to play ${game.name}`),
      h(
        "ol",
        null,
        rules.map((rule) => rule && h("li", null, rule === game.summary ? h("b", null, rule) : rule)),
      ),
      h(
        "div",
        { class: "row" },
        LESSONS[game.id] && button("primary", () => showGuide(game.id), icon("play"), "Learn by playing"),
        soloButton("", game.id, () => ({ game: game.id, difficulty: "easy" }), "Play solo"),
      ),
    ),
    pairChart(game.matches),
  );
}
