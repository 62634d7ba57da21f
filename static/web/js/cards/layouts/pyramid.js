/** @import { Layout } from "../layout.js" */
/** @import { Shape } from "../places.js" */
/** @import { Plan } from "../plan.js" */
import { CARD, cells, fitting, GAP, LABEL, label, PITCH, slot } from "../plan.js";

/** The piles are numbered row by row from the apex. */
const rowOf = (/** @type {number} */ pile) => Math.floor((Math.sqrt(8 * pile + 1) - 1) / 2);
const columnOf = (/** @type {number} */ pile) => pile - (rowOf(pile) * (rowOf(pile) + 1)) / 2;
const rowsOf = (/** @type {Shape} */ { sizes }) => rowOf(sizes.length - 1) + 1;

/** The waste, the stock and the button, side by side. */
const DRAW_WIDTH = 2;
const HAND_WIDTH = 2 * PITCH + GAP + DRAW_WIDTH;

/** A smaller pyramid has no room for them beside its apex. */
const CORNERS_FROM_ROWS = 7;

/** @type {Layout} */
export const layout = {
  arrange: fitting((shape) => [
    ...[0.7, 0.62, 0.55].map((rise) => below(shape, rise, 8)),
    ...[0.62, 0.55, 0.48, 0.42].map((rise) => below(shape, rise, 12)),
    ...[0.62, 0.55, 0.48, 0.42].map((rise) => beside(shape, rise)),
    ...(rowsOf(shape) >= CORNERS_FROM_ROWS ? [corners(shape, 0.48)] : []),
  ]),
  // Each card covers the one above and to its right, so a line that leans that way has one free card at most.
  keyOf: (place, shape) =>
    place < shape.sizes.length ? columnOf(place) : rowsOf(shape) + place - shape.sizes.length,
  nameOf: (pile) => `Row ${rowOf(pile) + 1}, card ${columnOf(pile) + 1}`,
  help: "Play any uncovered card, and the top cards of the stock and the waste. The small cards are the stock in order, and a redeal keeps that order.",
};

/**
 * @param {Shape} shape
 * @param {number} rise from one row to the next
 * @param {number} [left]
 */
function pyramid(shape, rise, left = 0) {
  const last = rowsOf(shape) - 1;
  return shape.sizes.map((_, pile) =>
    slot(left + (columnOf(pile) + (last - rowOf(pile)) / 2) * PITCH, rowOf(pile) * rise, 0, "bare"),
  );
}

/**
 * A draw moves a card leftwards, as the queue is read.
 * @param {number} x
 * @param {number} y
 */
function hand(x, y) {
  return {
    slots: [slot(x, y + LABEL, 0, "squared"), slot(x + PITCH, y + LABEL, 0, "squared")],
    labels: [label("Waste", x, y), label("Stock", x + PITCH, y)],
    draw: { x: x + 2 * PITCH + GAP, y: y + LABEL, width: DRAW_WIDTH, height: CARD },
  };
}

/** @type {(shape: Shape, rise: number, columns: number) => Plan} */
function below(shape, rise, columns) {
  const rows = rowsOf(shape);
  const base = rows * PITCH - GAP;
  const width = Math.max(base, HAND_WIDTH);
  const y = (rows - 1) * rise + CARD + 0.12;
  const { slots, ...rest } = hand((width - HAND_WIDTH) / 2, y);
  const across = Math.min(width, columns * 0.78);
  return {
    ...rest,
    slots: [...pyramid(shape, rise, (width - base) / 2), ...slots],
    queue: cells(shape.stock, columns, { x: (width - across) / 2, y: y + LABEL + CARD + 0.2, width: across }),
  };
}

/**
 * The most compact plan, for a board that is squarish. The waste, stock and button flank the top three rows.
 * @type {(shape: Shape, rise: number) => Plan}
 */
function corners(shape, rise) {
  const width = rowsOf(shape) * PITCH - GAP;
  const top = LABEL + CARD + GAP - 3 * rise;
  const y = top + (rowsOf(shape) - 1) * rise + CARD + 0.2;
  const { slots, labels, draw } = hand(0, 0);
  return {
    slots: [...pyramid(shape, rise).map((place) => ({ ...place, y: place.y + top })), ...slots],
    labels,
    draw: { ...draw, x: width - DRAW_WIDTH },
    queue: cells(shape.stock, 12, { x: 0, y, width }),
  };
}

/** @type {(shape: Shape, rise: number) => Plan} */
function beside(shape, rise) {
  const rows = rowsOf(shape);
  const x = rows * PITCH + 0.3;
  const queue = cells(shape.stock, 6, { x, y: 0, width: HAND_WIDTH }, 0.62);
  const depth = LABEL + CARD + 0.2 + Math.max(0, ...queue.map((cell) => cell.y + cell.height));
  const y = Math.max(0, (rows - 1) * rise + CARD - depth);
  const { slots, ...rest } = hand(x, y);
  return {
    ...rest,
    slots: [...pyramid(shape, rise), ...slots],
    queue: queue.map((cell) => ({ ...cell, y: cell.y + y + LABEL + CARD + 0.2 })),
  };
}
