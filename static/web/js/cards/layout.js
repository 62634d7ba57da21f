/** @import { Mechanics } from "../types.js" */
/** @import { Arrangement } from "./geometry.js" */
/** @import { Shape } from "./places.js" */
/** @import { Furniture } from "./furniture.js" */
import { api } from "../api.js";
import { loadStyles } from "../styles.js";
import { layOut } from "./geometry.js";

/**
 * @typedef {object} Layout Where a game's cards lie.
 * @property {(shape: Shape, width: number, height: number, footer: number, rules: Mechanics) => Arrangement} arrange
 * @property {(table: HTMLElement, rules: Mechanics, playable: boolean) => Furniture} [furnish] draws all but the places; `loadLayout` supplies it
 * @property {(place: number, shape: Shape) => number} [keyOf] Places that are never free together may share a key.
 * @property {(pile: number) => string} [nameOf]
 * @property {string} [help] which cards can be played, and what else can be done
 */

/** @type {Layout} The main games have only piles, and need nothing loaded. */
export const PILES = { arrange: ({ sizes }, width, height, footer) => layOut(sizes, width, height, footer) };

const ONLY_PILES = ["fourteen", "exit"];

/**
 * A game's layout, with its styles: layouts/GAME.js, or else one that suits any rules.
 * @param {string} game
 * @returns {Promise<Layout>}
 */
export async function loadLayout(game) {
  if (ONLY_PILES.includes(game)) return PILES;
  // Every layout needs the rest, and asking at once saves round trips while a solo game's clock runs.
  const [{ layout }, { furnish }] = await Promise.all([
    import(`../layouts/${game}.js`).catch(() => import("../layouts/any.js")),
    import("./furniture.js"),
    loadStyles("table-furniture"),
  ]);
  return { furnish, ...layout };
}

/**
 * What a `Tableau` needs to draw a game for someone who is not sent its rules.
 * @param {string} game
 * @returns {Promise<{ game: string, layout: Layout, rules: Mechanics }>}
 */
export async function loadSetting(game) {
  const [layout, answer] = await Promise.all([
    loadLayout(game),
    ONLY_PILES.includes(game) ? { game: {} } : api("GET", `/games/${game}`),
  ]);
  return { game, layout, rules: answer.game };
}

/** @typedef {Awaited<ReturnType<typeof loadSetting>>} Setting */
