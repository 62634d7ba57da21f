/** @import { Game } from "../net/types.js" */

import { mainGames, relatedGames } from "../text/describe.js";
import { segmented, select } from "./controls.js";
import { h } from "./dom.js";

const MORE = "More games";

/**
 * @param {Game[]} games
 * @returns {[id: string, name: string][]}
 */
export const gameChoices = (games) => games.map(({ id, name }) => [id, name]);

/**
 * The main games as segments, and the related ones in a last segment that opens.
 * @param {Game[]} games
 * @param {string} chosen
 * @param {(id: string) => void} onChoose
 */
export function createGamePicker(games, chosen, onChoose) {
  const related = relatedGames(games);
  const main = segmented("Game", gameChoices(mainGames(games)), chosen, choose);
  const more = select(MORE, [["", "More"], ...gameChoices(related)], "", choose);
  const list = /** @type {HTMLSelectElement} */ (more.firstChild);
  Object.assign(list.options[0], { disabled: true, hidden: true });

  /** @param {string} id */
  function show(id) {
    for (const radio of main.querySelectorAll("input")) radio.checked = radio.value === id;
    list.value = related.some((game) => game.id === id) ? id : "";
    more.classList.toggle("chosen", list.value !== "");
  }

  /** @param {string} id */
  function choose(id) {
    show(id);
    onChoose(id);
  }

  show(chosen);
  return { element: h("div", { class: "game-picker" }, main, related.length > 0 && more), show };
}

/**
 * Every game in one list, the related ones under a heading.
 * @param {string} label
 * @param {Game[]} games
 * @param {string} chosen
 * @param {(id: string) => void} onChoose
 * @param {string} [any] Names a first option, whose value is empty.
 */
export function gameSelect(label, games, chosen, onChoose, any) {
  const choices = gameChoices(mainGames(games));
  const element = select(label, any ? [["", any], ...choices] : choices, chosen, onChoose);
  const related = relatedGames(games).map(({ id, name }) =>
    h("option", { value: id, selected: id === chosen }, name),
  );
  if (related.length > 0) element.firstChild?.appendChild(h("optgroup", { label: MORE }, related));
  return element;
}
