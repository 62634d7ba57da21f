import { svg } from "./dom.js";

const [WIDTH, HEIGHT, HALF_PITCH] = [10, 14, 6];

/**
 * Each game's layout in miniature: how far a row lies below the last, then the rows. A character is half a card
 * wide: `r` and `b` are red and black cards, and `S` is the stock.
 * @type {Record<string, [drop: number, ...rows: string[]] | undefined>}
 */
const SKETCHES = {
  fourteen: [6, "b r r b r b", "r b r r b b", "b b r b r r", "r r b b r b", "b r"],
  exit: [6, "r b b r b r", "b r b b r b", "r r b r b", "b b r r b", "r b r b r"],
  nestor: [6, "r b b r b r", "b r b b r b", "r r b r b b", "b b r r b r", "", "", "  r b b r"],
  pyramid: [8, "    r", "   b r", "  r b b", " b r b r", "r b r r b"],
  baroness: [6, "b r b r b", "r b   b r", "  r   r", "  b", "", "", "    S"],
  elevens: [16, "r b r", "b r b", "b b r"],
};

/**
 * A game's table seen from across the room. It is decoration, and needs emblem.css.
 * @param {string} gameId
 */
export function emblem(gameId) {
  const [drop, ...rows] = SKETCHES[gameId] ?? [0, "S r"];
  const cards = rows.flatMap((row, down) =>
    [...row].flatMap((kind, across) => (kind === " " ? [] : card(kind, across * HALF_PITCH, down * drop))),
  );
  const width = (Math.max(...rows.map((row) => row.length)) - 1) * HALF_PITCH + WIDTH;
  const height = (rows.length - 1) * drop + HEIGHT;
  return svg(
    "svg",
    { class: "emblem", viewBox: `${width / 2 - 42} ${height / 2 - 32} 84 64`, "aria-hidden": true },
    cards,
  );
}

/**
 * @param {string} kind
 * @param {number} x
 * @param {number} y
 */
function card(kind, x, y) {
  return svg(
    "g",
    { "data-kind": kind },
    svg("rect", { x, y, width: WIDTH, height: HEIGHT, rx: 1.4 }),
    kind !== "S" && svg("path", { d: `M${x + 3} ${y + 1.2}l1.5 1.9-1.5 1.9-1.5-1.9z` }),
  );
}
