/** @import { Mechanics } from "../net/types.js" */
/** @import { Arrangement } from "./geometry.js" */
/** @import { Shape } from "./places.js" */
/** @import { Furniture } from "./furniture.js" */
import { api } from "../net/api.js";
import { findGame } from "../text/describe.js";
import { furnish } from "./furniture.js";
import { layOut } from "./geometry.js";
import { layout as any } from "./layouts/any.js";
import { layout as baroness } from "./layouts/baroness.js";
import { layout as elevens } from "./layouts/elevens.js";
import { layout as nestor } from "./layouts/nestor.js";
import { layout as pyramid } from "./layouts/pyramid.js";

/**
 * @typedef {object} Layout Where a game's cards lie.
 * @property {(shape: Shape, width: number, height: number, footer: number, rules: Mechanics) => Arrangement} arrange
 * @property {(table: HTMLElement, rules: Mechanics, playable: boolean) => Furniture} [furnish] draws all but the places; `loadLayout` supplies it
 * @property {(place: number, shape: Shape) => number} [keyOf] Places that are never free together may share a key.
 * @property {(pile: number) => string} [nameOf]
 * @property {string} [help] which cards can be played, and what else can be done
 */

/** @type {Layout} A game of piles alone needs nothing loaded. */
export const PILES = { arrange: ({ sizes }, width, height, footer) => layOut(sizes, width, height, footer) };

/** @type {Record<string, Layout | undefined>} */
const LAYOUTS = { baroness, elevens, nestor, pyramid };

/**
 * A game's own layout, or else one that suits any rules.
 * @param {string} game
 * @returns {Promise<Layout>}
 */
export async function loadLayout(game) {
  return findGame(game).pilesOnly ? PILES : { furnish, ...(LAYOUTS[game] ?? any) };
}

/**
 * What a `Tableau` needs to draw a game for someone who is not sent its rules.
 * @param {string} game
 * @returns {Promise<{ game: string, layout: Layout, rules: Mechanics }>}
 */
export async function loadSetting(game) {
  const [layout, answer] = await Promise.all([
    loadLayout(game),
    findGame(game).pilesOnly ? null : api("GET", `/games/${game}`),
  ]);
  return { game, layout, rules: answer?.game.mechanics ?? {} };
}

/** @typedef {Awaited<ReturnType<typeof loadSetting>>} Setting */
