/** @import { View } from "../net/types.js" */
/** @import { RatingPoint } from "./types.js" */
import { formatMoment } from "../text/dates.js";
import { plural } from "../text/format.js";
import { fill, h, svg } from "../ui/dom.js";
import { textScale } from "../ui/text-scale.js";
import { ratingTicks } from "./numbers.js";

const MARGIN = { top: 10, right: 8, bottom: 24, left: 40 };
const BOTH_CAPTIONS_PX = 260;
const HEADROOM = 10;
/** The server keeps this many points, so a shorter history is whole and began at a newcomer's rating. */
const KEPT = 200;
const NEWCOMER = 1500;

/**
 * A rating race by race. Races are spaced evenly, or an evening's play would be one vertical line.
 * @param {RatingPoint[]} history At least one.
 * @returns {View}
 */
export function createRatingChart(history) {
  const element = h("div", { class: "rating-chart" });
  const values = history.map(({ value }) => Math.round(value));
  if (history.length < KEPT) values.unshift(NEWCOMER);
  // Room above and below, or a rating that has hardly moved would lie along the floor.
  const ticks = ratingTicks([Math.min(...values) - HEADROOM, Math.max(...values) + HEADROOM]);
  const [low, high, last] = [ticks[0], ticks[ticks.length - 1], values.length - 1];
  const label = `Rating over ${plural(history.length, "rated race")}: from ${values[0]} to ${values[last]}, at best ${Math.max(...values)}`;

  function draw() {
    const { clientWidth: width, clientHeight: height } = element;
    if (width === 0) return;
    const scale = textScale();
    const [left, right, floor] = [MARGIN.left * scale, width - MARGIN.right, height - MARGIN.bottom * scale];
    /** @param {number} i */
    const x = (i) => (left + (i / last) * (right - left)).toFixed(1);
    /** @param {number} value */
    const y = (value) => (floor - ((value - low) / (high - low)) * (floor - MARGIN.top)).toFixed(1);
    const line = `M${values.map((value, i) => `${x(i)} ${y(value)}`).join("L")}`;
    const levels = ticks.flatMap((tick) => [
      svg("path", { class: "grid", d: `M${left} ${y(tick)}H${right}` }),
      svg("text", { x: left - 8, y: y(tick), dy: "0.35em", "text-anchor": "end" }, tick),
    ]);
    fill(
      element,
      svg(
        "svg",
        { width, height, role: "img", "aria-label": label },
        levels,
        svg("path", { class: "area", d: `${line}V${floor}H${left}z` }),
        svg("path", { class: "line", d: line }),
        svg("circle", { cx: right, cy: y(values[last]), r: 4.5 }),
        svg("text", { x: left, y: height - 4 }, `Since ${formatMoment(history[0].at)}`),
        width >= BOTH_CAPTIONS_PX * scale &&
          svg(
            "text",
            { x: right, y: height - 4, "text-anchor": "end" },
            plural(history.length, "rated race"),
          ),
      ),
    );
  }

  const resizing = new ResizeObserver(draw);
  resizing.observe(element);
  return { element, destroy: () => resizing.disconnect() };
}
