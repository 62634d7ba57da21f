// For a game with no layout of its own: its places in rows, whatever its rules, over the stock.

/** @import { Mechanics } from "../../net/types.js" */
/** @import { Layout } from "../layout.js" */
/** @import { Shape } from "../places.js" */
/** @import { Plan } from "../plan.js" */
import { placeNames } from "../places.js";
import { CARD, cells, fitting, GAP, LABEL, label, PITCH, slot } from "../plan.js";
import { hasDraw } from "../position.js";

const STEP = 0.42;

/** @type {Layout} */
export const layout = {
  arrange: fitting((shape, rules) => [16, 12, 10, 8, 7, 6, 5].map((columns) => plan(shape, rules, columns))),
};

/** @type {(shape: Shape, rules: Mechanics, most: number) => Plan} */
function plan(shape, rules, most) {
  const names = placeNames(rules, shape);
  const count = names.length + (hasDraw(rules) ? 1 : 0);
  const columns = Math.min(most, count);
  const fan = (Math.max(1, ...shape.sizes) - 1) * STEP;
  const row = LABEL + CARD + fan + GAP;
  const at = (/** @type {number} */ i) => slot((i % columns) * PITCH, LABEL + Math.floor(i / columns) * row);
  const slots = names.map((_, i) => ({
    ...at(i),
    ...(i < shape.sizes.length ? { height: CARD + fan } : { look: /** @type {const} */ ("squared") }),
  }));
  const area = { x: 0, y: Math.ceil(count / columns) * row + GAP, width: columns * PITCH - GAP };
  return {
    step: STEP,
    slots,
    labels: slots.map(({ x, y }, i) => label(names[i], x, y - LABEL)),
    queue: cells(shape.stock, Math.ceil(columns * 1.6), area),
    draw: hasDraw(rules) ? at(names.length) : undefined,
  };
}
