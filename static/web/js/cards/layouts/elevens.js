/** @import { Layout } from "../layout.js" */
/** @import { Shape } from "../places.js" */
/** @import { Plan } from "../plan.js" */
import { CARD, cells, fitting, GAP, LABEL, label, PITCH, slot, trayOf } from "../plan.js";

const COLUMNS = 3;
const WIDTH = COLUMNS * PITCH - GAP;
const ROW = CARD + GAP;

/** Where the stock's cards would be narrower than this, the grid gives up some of its room to them. */
const READABLE_PX = 34;

const largeGrid = fitting((shape) => [below(shape, 9, 5), beside(shape, 8, 5.4), beside(shape, 6, 3.6)]);
const largeStock = fitting((shape) => [beside(shape, 4, 2.95), beside(shape, 9, 7.4)]);

/** @type {Layout} */
export const layout = {
  arrange(...space) {
    const usual = largeGrid(...space);
    return usual.queue?.some(({ width }) => width < READABLE_PX) ? largeStock(...space) : usual;
  },
  help: "Every card in the grid can be played, and the stock fills each gap at once. Your choices hardly matter, so go for speed.",
};

/** @type {(shape: Shape, left: number, top?: number) => Plan["slots"]} */
const grid = ({ sizes }, left, top = 0) =>
  sizes.map((_, i) => slot(left + (i % COLUMNS) * PITCH, top + Math.floor(i / COLUMNS) * ROW));

/** @param {Shape} shape */
const depthOf = ({ sizes }) => Math.ceil(sizes.length / COLUMNS) * ROW - GAP;

/**
 * The stock in its tray, under a label.
 * @type {(shape: Shape, columns: number, x: number, y: number, width: number) => Omit<Plan, "slots">}
 */
function stock(shape, columns, x, y, width) {
  const queue = cells(shape.stock, columns, { x: x + GAP, y: y + LABEL + GAP, width: width - 2 * GAP });
  return { queue, trays: trayOf(queue), labels: [label("Stock, in order", x, y, width)] };
}

/** @type {(shape: Shape, columns: number, width: number) => Plan} */
function below(shape, columns, width) {
  if (shape.stock === 0) return { slots: grid(shape, 0) };
  return {
    slots: grid(shape, (width - WIDTH) / 2),
    ...stock(shape, columns, 0, depthOf(shape) + 0.16, width),
  };
}

/** @type {(shape: Shape, columns: number, width: number) => Plan} */
function beside(shape, columns, width) {
  const x = WIDTH + 0.4;
  const depth = LABEL + (stock(shape, columns, x, 0, width).trays?.[0]?.height ?? 0);
  // The shorter of the two is centred on the other.
  const spare = (depthOf(shape) - depth) / 2;
  return {
    slots: grid(shape, 0, Math.max(0, -spare)),
    ...stock(shape, columns, x, Math.max(0, spare), width),
  };
}
