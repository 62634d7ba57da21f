/** @import { Game, Race, Room } from "../types.js" */
import { loadGames } from "../api.js";
import { findGame, MODE_NAMES } from "../describe.js";
import { h, setText } from "../dom.js";
import { capitalise } from "../format.js";

/**
 * @param {Room["mode"]} mode
 * @param {boolean} rated
 */
export const kindOfRace = (mode, rated) => (mode !== "race" ? MODE_NAMES[mode] : rated ? "Rated" : "Casual");

/**
 * A heading: the game, and what kind of race it is.
 * @param {"h1" | "h2"} tag
 * @param {Race} race
 * @param {Room["mode"]} mode
 * @param {(game: Game) => void} onGame hears the game's name and rule once they are known
 */
export function createRaceTitle(tag, { game: id, difficulty, rated }, mode, onGame) {
  let game = { id, name: capitalise(id), rules: "", summary: "" };
  const name = h("b", null, game.name);
  const kind = [difficulty && capitalise(difficulty), kindOfRace(mode, rated)].filter(Boolean).join(" · ");

  loadGames().then(
    (games) => {
      game = findGame(games, id);
      setText(name, game.name);
      onGame(game);
    },
    // The race can be run without its proper name.
    () => {},
  );

  return { element: h(tag, { class: "race-title" }, name, " ", h("span", null, kind)), game: () => game };
}
