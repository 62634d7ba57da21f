/** @import { Layout } from "../layout.js" */
/** @import { Shape } from "../places.js" */
/** @import { Plan } from "../plan.js" */
import { CARD, fitting, GAP, LABEL, LEAST_STEP, label, PITCH, slot } from "../plan.js";

const ROW_GAP = 0.2;

/** @type {Layout} */
export const layout = {
  arrange: fitting((shape) =>
    [1, 2].flatMap((rows) => [0.7, 0.55, 0.44, LEAST_STEP].map((step) => plan(shape, rows, step))),
  ),
  help: "Play the last card of any pile, and any card of the reserve.",
};

/**
 * The piles in one row or two, and the reserve to their right.
 * @type {(shape: Shape, rows: number, step: number) => Plan}
 */
function plan({ sizes, reserve }, rows, step) {
  const columns = Math.ceil(sizes.length / rows);
  const fan = (Math.max(1, ...sizes) - 1) * step;
  const x = columns * PITCH + 0.25;
  const across = rows === 1 && reserve.length > 2 ? 2 : 1;
  return {
    step,
    slots: [
      ...sizes.map((_, i) =>
        slot((i % columns) * PITCH, Math.floor(i / columns) * (CARD + fan + ROW_GAP), fan),
      ),
      ...reserve.map((_, i) =>
        slot(x + (i % across) * PITCH, LABEL + Math.floor(i / across) * (CARD + ROW_GAP)),
      ),
    ],
    labels: reserve.length > 0 ? [label("Reserve", x, 0, across * PITCH - GAP)] : [],
  };
}
