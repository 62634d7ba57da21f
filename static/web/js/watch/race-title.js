/** @import { Race, Room } from "../net/types.js" */
import { isSolo } from "../net/traits.js";
import { findGame, MODE_NAMES, roundName } from "../text/describe.js";
import { capitalise } from "../text/format.js";
import { h } from "../ui/dom.js";

/**
 * @param {Room["mode"]} mode
 * @param {boolean} rated
 */
export const kindOfRace = (mode, rated) => (isSolo(mode) ? MODE_NAMES[mode] : rated ? "Rated" : "Casual");

/**
 * A heading: the game, and what kind of race it is.
 * @param {"h1" | "h2"} tag
 * @param {Race} race
 * @param {Pick<Room, "mode" | "cup">} room
 */
export function createRaceTitle(tag, { game, difficulty, rated }, { mode, cup }) {
  const terms = cup
    ? [roundName(cup), rated && "Rated"]
    : [difficulty && capitalise(difficulty), kindOfRace(mode, rated)];
  const kind = terms.filter(Boolean).join(" · ");
  return h(tag, { class: "race-title" }, h("b", null, findGame(game).name), " ", h("span", null, kind));
}
