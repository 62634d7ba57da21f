// A related game's layout offers a few plans, measured in card widths, and the space decides between them.

/** @import { Mechanics } from "../net/types.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Shape } from "./places.js" */
import { LEAST_CARD } from "./geometry.js";

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Box
 * @typedef {"bare" | "lane" | "squared"} Look no outline when empty; a track down its length; cards not fanned
 * @typedef {object} Plan Its top left corner is at 0, 0.
 * @property {(Box & { look?: Look })[]} slots one for each place, in the order of places.js
 * @property {number} [step] from one card of a pile to the next
 * @property {Box[]} [queue] a cell for each card of the stock, from the first to leave
 * @property {Box[]} [trays] shade where the queue lies, so that it keeps its place as it empties
 * @property {Box} [draw] the button
 * @property {(Box & { text: string })[]} [labels]
 */

export const CARD = 1.4;
export const LABEL = 0.3;

/** The space between neighbouring cards, which belongs to their targets. */
export const GAP = 0.08;
export const PITCH = 1 + GAP;

/** The depth of a card's index, and so the least that can show of it. */
export const LEAST_STEP = 0.39;

const WIDEST_CARD = 140;

/** A plan is preferred to those after it while its cards are this near the largest. */
const NEARLY = 0.95;

/**
 * A place for a pile that is fanned down.
 * @type {(x: number, y: number, fan?: number, look?: Look) => Plan["slots"][number]}
 */
export const slot = (x, y, fan = 0, look) => ({ x, y, width: 1, height: CARD + fan, look });

/** @type {(text: string, x: number, y: number, width?: number) => Box & { text: string }} */
export const label = (text, x, y, width = 1) => ({ text, x, y, width, height: LABEL });

/**
 * Cells for a stock, read like lines of text.
 * @param {number} count
 * @param {number} columns
 * @param {{ x: number, y: number, width: number }} area
 * @param {number} [aspect] of a cell, with its gap
 * @returns {Box[]}
 */
export function cells(count, columns, { x, y, width }, aspect = 0.68) {
  const gap = (width / columns) * 0.08;
  const pitch = (width + gap) / columns;
  return Array.from({ length: count }, (_, i) => ({
    x: x + (i % columns) * pitch,
    y: y + Math.floor(i / columns) * pitch * aspect,
    width: pitch - gap,
    height: pitch * aspect - gap,
  }));
}

/**
 * The tray under some cells, if there are any.
 * @param {Box[]} held
 * @param {number} [rim]
 * @returns {Box[]}
 */
export function trayOf(held, rim = GAP) {
  if (held.length === 0) return [];
  const [{ x, y }] = held;
  const width = Math.max(...held.map((cell) => cell.x + cell.width)) - x;
  const height = Math.max(...held.map((cell) => cell.y + cell.height)) - y;
  return [{ x: x - rim, y: y - rim, width: width + 2 * rim, height: height + 2 * rim }];
}

/**
 * Makes a layout's `arrange` from its plans, best first.
 * @param {(shape: Shape, rules: Mechanics) => Plan[]} plansFor
 */
export function fitting(plansFor) {
  /** @satisfies {Layout["arrange"]} */
  const arrange = (shape, width, height, _footer, rules) => {
    const fits = plansFor(shape, rules).map((plan) => {
      const boxes = [
        plan.slots,
        plan.queue ?? [],
        plan.trays ?? [],
        plan.draw ?? [],
        plan.labels ?? [],
      ].flat();
      const across = Math.max(...boxes.map((box) => box.x + box.width));
      const down = Math.max(...boxes.map((box) => box.y + box.height));
      const scale = Math.max(1, Math.floor(Math.min(width / (across + GAP), height / down, WIDEST_CARD)));
      return { plan, scale, left: (width - across * scale) / 2, top: (height - down * scale) / 2 };
    });
    const largest = Math.max(...fits.map(({ scale }) => scale));
    const enough = Math.max(largest * NEARLY, Math.min(largest, LEAST_CARD));
    const { plan, scale, left, top } = fits.find((fit) => fit.scale >= enough) ?? fits[0];
    /** @type {<B extends Box>(box: B) => B} */
    const place = (box) => ({
      ...box,
      x: Math.round(left + box.x * scale),
      y: Math.round(top + box.y * scale),
      width: Math.round(box.width * scale),
      height: Math.round(box.height * scale),
    });
    return {
      cardWidth: scale,
      step: (plan.step ?? 0) * scale,
      gap: Math.floor(GAP * scale),
      slots: plan.slots.map(place),
      queue: plan.queue?.map(place),
      trays: plan.trays?.map(place),
      draw: plan.draw && place(plan.draw),
      labels: plan.labels?.map(place),
    };
  };
  return arrange;
}
