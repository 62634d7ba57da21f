// The drawings on a 100 by 140 card. Ranks and suits are outlines of our own, so a face looks the
// same whichever fonts a device has.

/**
 * Filled shapes, 20 units tall and centred on the origin.
 * @type {Record<string, string>}
 */
export const SUIT_SHAPES = {
  C: "M-2.9-2.1a4.7 4.7 0 1 1 5.8 0l-.3.5A4.7 4.7 0 1 1 1 3.7C1.1 7 2 8.7 3.8 10h-7.6C-2 8.7-1.1 7-1 3.7A4.7 4.7 0 1 1-2.6-1.6z",
  D: "M0-10.5Q3.5-4.7 8.3 0 3.5 4.7 0 10.5-3.5 4.7-8.3 0-3.5-4.7 0-10.5z",
  H: "M0 10C-3 5.2-9.7 1-9.7-4.2-9.7-10.5-1.6-11.3 0-5 1.6-11.3 9.7-10.5 9.7-4.2 9.7 1 3 5.2 0 10z",
  S: "M0-10.5C3-6 9-2.5 9 2.2c0 5-6 6-8.1 2C1.1 7 2 8.7 3.8 10h-7.6C-2 8.7-1.1 7-.9 4.2-3 8.2-9 7.2-9 2.2-9-2.5-3-6 0-10.5z",
};

/**
 * Pen strokes, 24 units tall from the origin down.
 * @type {Record<string, string>}
 */
export const RANK_STROKES = {
  A: "M0 24 9 0l9 24M3 17h12",
  2: "M1 6c.3-3.6 3-6 7-6s7 2.5 7 6.3C15 13 3 16 1 24h15",
  3: "M1.5 0h13L7 9.5c5-.5 8.5 2.5 8.5 7S12.5 24 8 24c-3.5 0-6-1.5-7.5-4",
  4: "M13 24V0L0 17.5h17.5",
  5: "M14.5 0h-11L2 11c1.5-1.5 3.5-2.2 6-2.2 4.5 0 7.5 3 7.5 7.5S12.5 24 8 24c-3.3 0-5.8-1.4-7.2-4",
  6: "M11 0 1.8 12.3M.5 16.5a7.5 7.5 0 0 0 15 0 7.5 7.5 0 0 0-15 0",
  7: "M.5 0h15l-10 24",
  8: "M8 10.8A6.2 5.4 0 0 0 8 0a6.2 5.4 0 0 0 0 10.8A7.5 6.6 0 0 1 8 24a7.5 6.6 0 0 1 0-13.2",
  9: "m5 24 9.2-12.3M.5 7.5a7.5 7.5 0 0 0 15 0 7.5 7.5 0 0 0-15 0",
  T: "m0 4 5.5-4v24M14 8a7.2 8 0 0 1 14.4 0v8A7.2 8 0 0 1 14 16z",
  J: "M6 0h8v16.5c0 5-2.5 7.5-6.5 7.5S1 21.5 .8 18",
  Q: "M0 12a10.3 12 0 0 0 20.6 0A10.3 12 0 0 0 0 12m12.5 4.5 9 8.5",
  K: "M1.5 0v24M16 0 1.5 15.5M7.2 10 17 24",
};

/** Two columns of pips, at each of the given heights. */
const sides = (/** @type {number[]} */ ...rows) =>
  rows.flatMap((y) => [
    [26, y],
    [74, y],
  ]);
const middle = (/** @type {number[]} */ ...rows) => rows.map((y) => [50, y]);

/** Pips below this height are printed upside down, as on a real card. */
export const WAIST = 87;

/**
 * Each number card's pip scale and pip centres.
 * @type {Record<string, { scale: number, at: number[][] }>}
 */
export const PIPS = {
  A: { scale: 2.7, at: middle(85) },
  2: { scale: 1.25, at: middle(62, 112) },
  3: { scale: 1.15, at: middle(57, 87, 117) },
  4: { scale: 1.2, at: sides(61, 113) },
  5: { scale: 1.12, at: [...sides(58, 116), ...middle(87)] },
  6: { scale: 1.08, at: sides(57, 87, 117) },
  7: { scale: 1, at: [...sides(56, 87, 118), ...middle(71.5)] },
  8: { scale: 1, at: [...sides(56, 87, 118), ...middle(71.5, 102.5)] },
  9: { scale: 0.88, at: [...sides(54, 76.5, 98.5, 121), ...middle(87)] },
  T: { scale: 0.88, at: [...sides(54, 76.5, 98.5, 121), ...middle(65, 109)] },
};

const dot = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0 ${r} ${r} 0 1 0 ${-2 * r} 0z`;

const PANEL = "M11 43h78a3 3 0 0 1 3 3v83a3 3 0 0 1-3 3H11a3 3 0 0 1-3-3V46a3 3 0 0 1 3-3z";

/**
 * Court figures as layers of [ink, outline], back to front. The inks are classes in cards.css.
 * @type {Record<string, [string, string][]>}
 */
export const COURTS = {
  J: [
    ["wash", PANEL],
    ["gold", "M16 132V72h-3.5L17.2 52 22 72h-3.5v60zM55 63c3-12 14-17 29-15-3 11-14 18-29 15z"],
    ["suit", "m23 132 3-21 16-9h16l19 9 4 21z"],
    ["dark", "M34 70h32v17a6 6 0 0 1-6 6H40a6 6 0 0 1-6-6z"],
    ["gold", "m44 96-9 8 7 8 8-7 8 7 7-8-9-8zM31 132v-22l3-1.5V132zm41 0v-22l-3-1.5V132z"],
    ["skin", "M39 70h22v15a11 13 0 0 1-22 0z"],
    ["suit", "M31 71c-5-9 7-15 20-15 12 0 20 6 16 15z"],
    ["gold", `M33 69h34v4.5H33z${dot(59, 63, 2.6)}`],
    ["dark", dot(45, 80.5, 1.4) + dot(55, 80.5, 1.4)],
    ["line", "M50.5 81v5.5h-2M46.5 91q4 2 7.5-1"],
  ],
  Q: [
    ["wash", PANEL],
    ["dark", "M33 80a17 17 0 0 1 34 0c0 9 6 14 6 22s-46 8-46 0 6-13 6-22z"],
    ["suit", "M19 132c0-17 9-26 23-29h16c14 3 23 12 23 29z"],
    ["gold", "M32 106l10-4h16l10 4c-7 10-29 10-36 0z"],
    [
      "skin",
      "M46 93h8v6l7 4c-4 7-18 7-22 0l7-4zM50 70c2 5 6 8 11 9 0 10-5 17-11 17s-11-7-11-17c5-1 9-4 11-9z",
    ],
    [
      "gold",
      `m37 69-4-13 10 6 7-10 7 10 10-6-4 13q-13-5-26 0z${dot(33, 54, 2.4)}${dot(50, 49.5, 2.6)}${dot(67, 54, 2.4)}`,
    ],
    ["gold", dot(31, 120, 1.8) + dot(28, 127, 1.8) + dot(69, 120, 1.8) + dot(72, 127, 1.8)],
    ["suit", `${dot(50, 61.5, 2)}M46.5 90q3.5-1.8 7 0-3.5 3.6-7 0z`],
    ["line", "M42.5 82q2.5 2.2 5 0m5 0q2.5 2.2 5 0"],
  ],
  K: [
    ["wash", PANEL],
    ["suit", "M13 132v-12c0-12 12-19 25-21h24c13 2 25 9 25 21v12z"],
    ["gold", "m27 102 8-2.5 4 32.5h-8zm46 0-8-2.5-4 32.5h8z"],
    ["dark", "M34 69h32l3 24-7 8-12 11-12-11-7-8z"],
    ["skin", "M39 70h22v14l-3 5-8-3-8 3-3-5zM41 93q4-5 9-3 5-2 9 3-5 1-9-1-4 2-9 1z"],
    ["gold", "m33 71-3-20 11 9 9-13 9 13 11-9-3 20z"],
    ["suit", `m50 59 3.2 4.5L50 68l-3.2-4.5z${dot(39.5, 65.5, 1.8)}${dot(60.5, 65.5, 1.8)}`],
    ["dark", dot(45, 79, 1.4) + dot(55, 79, 1.4)],
    ["line", "m42 75.5 5.5.5m5 0 5.5-.5M50 79v5"],
  ],
};
