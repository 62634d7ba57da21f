// Where piles go in a given space. Proportions are in card widths.

const CARD_HEIGHT = 1.4;
const COLUMN_GAP = { least: 0.06, most: 0.2 };
const ROW_GAP = { least: 0.14, most: 0.4 };

/** How much of a buried card shows. The least is the depth of the index, so it is never covered. */
const STEP = { least: 0.39, most: 0.42 };

/** A whole deal in one row of large cards has height to spare, and fans out far enough to show a row of pips. */
const WIDE_FAN = { step: 0.7, fromWidth: 72, fromPiles: 8 };

/** One row is easier to scan, so a second has to buy cards this much larger. */
const WRAP_GAIN = 1.15;

/** Cards this wide need no second row, so a desktop shows a late position as it showed the whole deal. */
const AMPLE_CARD = 88;

const WIDEST_CARD = 168;

/** No card that is played is drawn narrower than this many pixels. The page scrolls instead. */
export const LEAST_CARD = 24;

/** More pixels of height than any layout can use. */
const TALL = 4096;

/**
 * @typedef {{x: number, y: number, height: number, look?: string}} Slot
 * @typedef {object} Arrangement in pixels
 * @property {number} cardWidth
 * @property {number} step the distance from one card of a pile to the next
 * @property {number} gap the space between neighbouring piles
 * @property {Slot[]} slots the room that each pile takes when full
 */

/**
 * Lays piles out in one row or two, centred, with the largest cards that fit. It takes the sizes
 * of the piles as dealt, so nothing moves as they shrink.
 * @param {number[]} sizes
 * @param {number} width
 * @param {number} height
 * @param {number} [footer] pixels to keep clear under each row
 * @returns {Arrangement}
 */
export function layOut(sizes, width, height, footer = 0) {
  const half = Math.ceil(sizes.length / 2);
  const single = [sizes];
  const wrapped = [sizes.slice(0, half), sizes.slice(half)];
  const fit = (/** @type {number[][]} */ rows) => widestCard(rows, width, height - footer * rows.length);
  const gain = fit(single) < LEAST_CARD ? 1 : WRAP_GAIN;
  const rows = fit(single) < AMPLE_CARD && fit(wrapped) > fit(single) * gain ? wrapped : single;
  const cardWidth = fit(rows);

  const columns = rows[0].length;
  const gap = Math.floor(share(width - columns * cardWidth, columns, COLUMN_GAP.most * cardWidth));
  const buried = buriedDepth(rows);
  const free = height - rows.length * (CARD_HEIGHT * cardWidth + footer);
  const breaks = rows.length - 1;
  const fan = columns >= WIDE_FAN.fromPiles && cardWidth >= WIDE_FAN.fromWidth ? WIDE_FAN.step : STEP.most;
  const step = share(free - breaks * ROW_GAP.least * cardWidth, buried, fan * cardWidth);
  const rowGap = share(free - buried * step, breaks, ROW_GAP.most * cardWidth);

  const left = (width - columns * (cardWidth + gap) + gap) / 2;
  let top = (free - buried * step - breaks * rowGap) / 2;
  const slots = rows.flatMap((row) => {
    const slotHeight = CARD_HEIGHT * cardWidth + buriedDepth([row]) * step;
    const y = Math.round(top);
    top += slotHeight + footer + rowGap;
    return row.map((_, column) => ({
      x: Math.round(left + column * (cardWidth + gap)),
      y,
      height: slotHeight,
    }));
  });
  return { cardWidth, step, gap, slots };
}

/**
 * The least height that gives cards of the wanted width, or else the widest that any height gives.
 * @param {(height: number) => number} cardWidthAt
 * @param {number} wanted
 */
export function heightFor(cardWidthAt, wanted) {
  const target = Math.min(wanted, cardWidthAt(TALL));
  let [tooLow, enough] = [0, TALL];
  while (enough - tooLow > 1) {
    const middle = (tooLow + enough) / 2;
    if (cardWidthAt(middle) >= target) enough = middle;
    else tooLow = middle;
  }
  return enough;
}

/**
 * @param {number[][]} rows
 * @param {number} width
 * @param {number} height
 */
function widestCard(rows, width, height) {
  const across = rows[0].length * (1 + COLUMN_GAP.least);
  const down = rows.length * CARD_HEIGHT + buriedDepth(rows) * STEP.least + (rows.length - 1) * ROW_GAP.least;
  return Math.max(1, Math.floor(Math.min(width / across, height / down, WIDEST_CARD)));
}

/** How many buried cards lie one above another, down the deepest pile of each row. */
const buriedDepth = (/** @type {number[][]} */ rows) =>
  rows.reduce((sum, row) => sum + Math.max(1, ...row) - 1, 0);

/** @type {(space: number, parts: number, most: number) => number} */
const share = (space, parts, most) => (parts ? Math.max(0, Math.min(space / parts, most)) : 0);
