/** @import { Layout } from "../cards/layout.js" */
/** @import { Shape } from "../cards/places.js" */
/** @import { Plan } from "../cards/plan.js" */
import { furnish } from "../cards/furniture.js";
import { CARD, cells, fitting, GAP, LABEL, label, PITCH, slot } from "../cards/plan.js";

const COLUMNS = 3;
const WIDTH = COLUMNS * PITCH - GAP;
const ROW = CARD + GAP;

/** @type {Layout} */
export const layout = {
  arrange: fitting((shape) => [
    below(shape, 9, 4.4),
    below(shape, 11, 5.4),
    beside(shape, 8, 6),
    beside(shape, 6, 3.6),
  ]),
  furnish,
  help: "Every card in the grid can be played, and the stock fills each gap at once. Your choices hardly matter, so go for speed.",
};

/** @type {(shape: Shape, left: number) => Plan["slots"]} */
const grid = ({ sizes }, left) =>
  sizes.map((_, i) => slot(left + (i % COLUMNS) * PITCH, Math.floor(i / COLUMNS) * ROW));

/** @param {Shape} shape */
const depthOf = ({ sizes }) => Math.ceil(sizes.length / COLUMNS) * ROW - GAP;

/** @type {(shape: Shape, columns: number, width: number) => Plan} */
function below(shape, columns, width) {
  if (shape.stock === 0) return { slots: grid(shape, 0) };
  const y = depthOf(shape) + 0.1;
  return {
    slots: grid(shape, (width - WIDTH) / 2),
    labels: [label("Stock, in order", 0, y, width)],
    queue: cells(shape.stock, columns, { x: 0, y: y + LABEL, width }),
  };
}

/** @type {(shape: Shape, columns: number, width: number) => Plan} */
function beside(shape, columns, width) {
  const x = WIDTH + 0.5;
  const queue = cells(shape.stock, columns, { x, y: LABEL, width });
  const y = Math.max(0, (depthOf(shape) - Math.max(0, ...queue.map((cell) => cell.y + cell.height))) / 2);
  return {
    slots: grid(shape, 0),
    labels: [label("Stock, in order", x, y, width)],
    queue: queue.map((cell) => ({ ...cell, y: cell.y + y })),
  };
}
