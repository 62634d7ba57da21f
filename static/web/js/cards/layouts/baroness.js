/** @import { Layout } from "../layout.js" */
/** @import { Shape } from "../places.js" */
/** @import { Plan } from "../plan.js" */
import { CARD, cells, fitting, GAP, LABEL, LEAST_STEP, label, PITCH, slot, trayOf } from "../plan.js";

/** Between a pile and the next card that it will be dealt. */
const CLEARANCE = 0.3;

/** Cards this small are better off with the stock beside them, where it can be drawn larger. */
const SHARED_FROM_PX = 46;

const shared = fitting((shape) => [0.62, 0.54, 0.47, 0.42].map((step) => under(shape, step)));
const apart = fitting((shape) => [beside(shape)]);

/** @type {Layout} */
export const layout = {
  arrange(...space) {
    const [usual, low] = [shared(...space), apart(...space)];
    return usual.cardWidth < SHARED_FROM_PX && low.cardWidth > usual.cardWidth ? low : usual;
  },
  help: "Play the last card of any pile, and the reserve. To move a card, pick it and then an empty pile. Each column of small cards is what its pile will be dealt, from the top down.",
};

/**
 * How many of the stock's cards go to the piles. The rest go to the reserve.
 * @param {Shape} shape
 */
const dealtOf = ({ sizes, stock }) => (stock > sizes.length ? stock - (stock % sizes.length) : stock);

/** @type {(shape: Shape, step: number) => Plan["slots"]} */
const piles = ({ sizes }, step) =>
  sizes.map((size, i) => slot(i * PITCH, 0, (Math.max(1, size) - 1) * step, "lane"));

/**
 * The reserve, with its cards waiting in their places, over the button.
 * @param {Shape} shape
 * @param {number} x
 * @param {number} bottom
 * @param {number} width of the button
 */
function side(shape, x, bottom, width) {
  const left = x + (width - 1) / 2;
  const slots = shape.reserve.map((_, i) => slot(left, LABEL + i * (CARD + GAP)));
  const y = Math.max(bottom - CARD, slots.length > 0 ? LABEL + slots.length * (CARD + GAP) : 0);
  return {
    slots,
    waiting: slots
      .slice(0, shape.stock - dealtOf(shape))
      .map((place) => ({ x: left + 0.14, y: place.y + 0.48, width: 0.72, height: 0.44 })),
    labels: slots.length > 0 ? [label("Reserve", x, 0, width)] : [],
    draw: { x, y, width, height: CARD },
  };
}

/**
 * Each pile's future lies under it. A deal takes a row from the stock as it adds one to the piles, so the two share
 * a column and never meet.
 * @type {(shape: Shape, step: number) => Plan}
 */
function under(shape, step) {
  const columns = shape.sizes.length;
  const bottom = CARD + CLEARANCE + (Math.max(1, ...shape.sizes) - 1) * step;
  const top = bottom - Math.ceil(dealtOf(shape) / columns) * step;
  const { slots, waiting, ...rest } = side(shape, columns * PITCH + 2 * GAP, bottom - GAP, 1);
  const rows = Array.from({ length: dealtOf(shape) }, (_, i) => ({
    x: (i % columns) * PITCH + 0.14,
    y: top + Math.floor(i / columns) * step,
    width: 0.72,
    height: Math.min(step - 0.06, 0.44),
  }));
  const lanes = piles(shape, step).map((pile) => ({ ...pile, height: bottom }));
  // Unnamed, the stock reads as the rest of the piles.
  const { x, y } = rest.draw;
  const named = rows.length > 0 && slots.every((place) => place.y + CARD + 2 * LABEL <= y);
  const labels = named ? [...rest.labels, label("← Stock", x, y - LABEL)] : rest.labels;
  return { ...rest, labels, step, slots: [...lanes, ...slots], queue: [...rows, ...waiting] };
}

/** @type {(shape: Shape) => Plan} */
function beside(shape) {
  const columns = shape.sizes.length;
  const bottom = CARD + (Math.max(1, ...shape.sizes) - 1) * LEAST_STEP;
  const { slots, waiting, labels, draw } = side(shape, columns * PITCH + 0.3, bottom, 1.5);
  const area = { x: draw.x + draw.width + 0.4, y: LABEL + 0.05, width: columns * 1.1 };
  const rows = cells(dealtOf(shape), columns, area, 0.45);
  const trays = shape.sizes.flatMap((_, pile) =>
    trayOf(
      rows.filter((_, i) => i % columns === pile),
      0.02,
    ),
  );
  return {
    step: LEAST_STEP,
    slots: [...piles(shape, LEAST_STEP), ...slots],
    queue: [...rows, ...waiting],
    trays,
    labels: [...labels, ...trays.map(({ x, width }, pile) => label(`Pile ${pile + 1}`, x, 0, width))],
    draw,
  };
}
