// What How to play and the guide say about a game is in games/GAME.js, in the form below.

import { loadLayout } from "../cards/layout.js";
/** @import { Game, Rules } from "../net/types.js" */
/** @import { Sketch } from "./notation.js" */
import { api } from "../net/api.js";
import { course as baroness } from "./games/baroness.js";
import { course as elevens } from "./games/elevens.js";
import { course as exit } from "./games/exit.js";
import { course as fourteen } from "./games/fourteen.js";
import { course as nestor } from "./games/nestor.js";
import { course as pyramid } from "./games/pyramid.js";

/**
 * A puzzle can be cleared, but not after its `trap`, a play that is open from the start. Without one it is a drill.
 * @typedef {Sketch & { trap?: string, why: string }} Puzzle
 * @typedef {{ title: string, text: string, puzzle: Puzzle }} Tip
 */

/**
 * A few cards, and what the guide says before each play. A step takes any removal, or else only the play that it
 * names, and every such way leads to the last step. `moral` ends the lesson.
 * @typedef {Sketch & { steps: [title: string, text: string, play?: string][], moral?: string }} Lesson
 */

/**
 * @typedef {object} Course
 * @property {string[]} table the rules that come before the server's summary
 * @property {string[]} [also] and those that follow it
 * @property {number} keys how many of the number row's keys the table uses
 * @property {string} lead what the game turns on
 * @property {Tip[]} tips
 * @property {[title: string, text: string][]} habits
 * @property {Lesson} lesson
 */

/** @type {Record<string, Course>} */
const COURSES = { baroness, elevens, exit, fourteen, nestor, pyramid };

/** @typedef {Awaited<ReturnType<typeof loadCourse>>} Subject */

/**
 * A game's rules from the server, its table's layout and our words about it.
 * @param {string} gameId
 */
export async function loadCourse(gameId) {
  /** @type {[{ game: Game & { mechanics: Rules } }, Awaited<ReturnType<typeof loadLayout>>]} */
  const [{ game }, layout] = await Promise.all([api("GET", `/games/${gameId}`), loadLayout(gameId)]);
  return { game, layout, course: COURSES[gameId] };
}
