/** @import { Card, Mechanics, Position } from "../net/types.js" */
/** @import { Arrangement } from "./geometry.js" */
/** @import { Box, Plan } from "./plan.js" */
import { fill, h, setText, svg } from "../ui/dom.js";
import { RANK_STROKES, SUIT_SHAPES } from "./art.js";
import { hasDraw } from "./position.js";
import { describeDraw, describeStock } from "./stock-words.js";

/** Beside narrower cards no word could be read. */
const WORDS_FROM_PX = 38;

/** @typedef {ReturnType<typeof furnish>} Furniture */

/**
 * Draws what a table has besides its places: the stock as a queue of small cards, the draw button and the labels.
 * It needs table-furniture.css.
 * @param {HTMLElement} table
 * @param {Mechanics} rules
 * @param {boolean} playable
 */
export function furnish(table, rules, playable) {
  const queue = h("span", playable && rules.stockRule ? { role: "img" } : { "aria-hidden": true });
  const labels = h("span", { "aria-hidden": true });
  const [name, note] = [h("b"), h("small")];
  const key = playable && h("kbd", { "aria-hidden": true }, "Space");
  const props = playable ? { type: "button", "aria-keyshortcuts": "Space D" } : { "aria-hidden": true };
  const draw = hasDraw(rules)
    ? h(playable ? "button" : "span", { class: "draw", ...props }, name, " ", note, key)
    : null;
  /** @type {Map<Card, { node: HTMLElement, cell?: Box }>} */
  const cards = new Map();
  /** @type {Box[]} */
  let cells = [];
  /** @type {Position} */
  let shown = { piles: [] };
  table.classList.add("furnished");
  queue.className = "queue";

  function drawQueue() {
    const { piles, stock = [], waste = [] } = shown;
    // A waste is the part of the queue already passed, so a draw or a redeal moves no card in it. Any other stock
    // is counted from its far end, for the same reason.
    const order = [...waste, ...stock.toReversed()];
    const first = rules.stockRule === "waste" ? 0 : cells.length - order.length;
    const count = { waste: 1, refill: 1, piles: piles.length }[rules.stockRule ?? "refill"];
    const next = [...waste.slice(-1), ...stock.slice(-count)];
    for (const [card, { node }] of cards) if (!order.includes(card)) node.remove();
    order.forEach((card, i) => {
      const node = cards.get(card)?.node ?? createIndex(card);
      const cell = cells[first + i];
      if (cell && cell !== cards.get(card)?.cell) put(node, cell);
      cards.set(card, { node, cell });
      node.classList.toggle("passed", i < waste.length);
      node.classList.toggle("next", next.includes(card));
      if (!node.parentNode) queue.append(node);
    });
  }

  return {
    draw,

    /** @param {Arrangement & Pick<Plan, "queue" | "trays" | "draw" | "labels">} arrangement */
    arrange(arrangement) {
      cells = arrangement.queue ?? [];
      // They follow the places, in the order of tabbing and of painting.
      const parts = [labels, queue, ...(draw ? [draw] : [])];
      if (table.lastChild !== parts.at(-1)) table.append(...parts);
      table.classList.toggle("wordless", arrangement.cardWidth < WORDS_FROM_PX);
      fill(
        labels,
        arrangement.trays?.map((box) => put(h("span", { class: "tray" }), box)),
        arrangement.labels?.map((box) => put(h("span", { class: "place-label" }, box.text), box)),
      );
      if (draw && arrangement.draw) put(draw, arrangement.draw);
      // Cards slide along the queue after a play, but not after a change of size.
      queue.replaceChildren();
      drawQueue();
    },

    /** @param {Position} position */
    show(position) {
      if (position === shown) return;
      shown = position;
      drawQueue();
      if (queue.role) queue.ariaLabel = describeStock(position, rules);
      const [action, rest] = describeDraw(position, rules);
      setText(name, action);
      setText(note, rest);
      draw?.classList.toggle("spent", rest === "none left");
    },

    /** @type {(name: string, marked: Card[]) => void} */
    mark(name, marked) {
      for (const [card, { node }] of cards) node.classList.toggle(name, marked.includes(card));
    },

    /** Where a card is in the queue, if it is there. */
    cellOf: (/** @type {Card} */ card) =>
      cards.get(card)?.node.parentNode ? cards.get(card)?.cell : undefined,

    describe: () => describeStock(shown, rules),
  };
}

/**
 * Only a card's rank and suit, as large as they will go.
 * @param {Card} card
 */
function createIndex([rank, suit]) {
  const left = { T: 4.5, Q: 9 }[rank] ?? 11;
  const face = svg(
    "svg",
    { viewBox: "0 0 64 38", "aria-hidden": true },
    svg("path", { class: "ink-rank", d: RANK_STROKES[rank], transform: `translate(${left} 7)` }),
    svg("path", {
      class: "ink-suit",
      d: SUIT_SHAPES[suit],
      transform: `translate(${rank === "T" ? 49.5 : 46} 19) scale(1.25)`,
    }),
  );
  return h("span", { class: "playing-card queued", "data-suit": suit, "data-queued": rank + suit }, face);
}

/**
 * @param {HTMLElement} element
 * @param {Box} box
 */
function put(element, { x, y, width, height }) {
  Object.assign(element.style, { translate: `${x}px ${y}px`, width: `${width}px`, height: `${height}px` });
  return element;
}
