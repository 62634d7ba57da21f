/** @import { Setting } from "../cards/layout.js" */
/** @import { Shape } from "../cards/places.js" */
/** @import { BoardEntry, Position } from "../net/types.js" */
/** @import { Placing } from "./standings.js" */
import { NO_SHAPE, shapeFor } from "../cards/places.js";
import { Tableau } from "../cards/tableau.js";
import { ordinal } from "../text/format.js";
import { h, setText } from "../ui/dom.js";
import { createRacerTag } from "./racer-tag.js";
import { racingFirst } from "./standings.js";

/** Up to this many boards keep their places. A crowd has its leaders first, and is sorted now and then. */
const CROWD = 12;
const SORT_EVERY_MS = 10_000;

/** The shape that suits two rows of piles under a name, and how small a board can be and still be read. */
const TILE = { aspect: 1.12, leastWidth: 156, mostAcross: 7 };

/** Fewer columns leave more room for names, so they win when their boards are this near the largest. */
const NEARLY = 0.9;

/** How much of the next row shows, to say that there are more. */
const PEEK = 0.15;

/**
 * Boards in a grid. Only those in view have their cards drawn.
 * @param {Setting} setting
 * @param {{ label?: string, onChoose?: (playerId: string) => void }} [options] With no `onChoose`, a click enlarges one.
 */
export function createGallery(setting, { label = "Live boards", onChoose } = {}) {
  const grid = h("div", { class: "boards-grid" });
  const spotlight = h("div", { class: "spotlight", hidden: true });
  const element = h("section", { class: "boards", "aria-label": label }, spotlight, grid);
  /** @type {Map<string, ReturnType<typeof createTile>>} */
  const tiles = new Map();
  /** Room for every board seen so far, so that all share a layout. */
  let shape = NO_SHAPE;
  /** @type {WeakSet<BoardEntry>} */
  const seen = new WeakSet();
  /** @type {string[]} */
  let order = [];
  /** @type {string | null} */
  let enlarged = null;
  let sortedAt = 0;
  let scrolls = false;

  const sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      tiles.get(/** @type {HTMLElement} */ (target).dataset.player ?? "")?.setInView(isIntersecting);
    }
  });
  const resizes = new ResizeObserver(fit);
  resizes.observe(element);

  function fit() {
    const count = grid.childElementCount;
    const { columns, rows } = gridFor(count, grid.offsetWidth, grid.offsetHeight);
    scrolls = columns * rows < count;
    grid.style.setProperty("--columns", String(columns));
    grid.style.setProperty("--rows", String(rows));
  }

  function arrange() {
    const focused = document.activeElement;
    spotlight.replaceChildren();
    grid.replaceChildren();
    for (const playerId of order) {
      const tile = tiles.get(playerId)?.element;
      if (!onChoose) tile?.setAttribute("aria-pressed", String(playerId === enlarged));
      if (tile) (playerId === enlarged ? spotlight : grid).append(tile);
    }
    spotlight.hidden = enlarged === null;
    grid.hidden = grid.childElementCount === 0;
    fit();
    if (focused instanceof HTMLElement && element.contains(focused)) focused.focus({ preventScroll: true });
  }

  /** @param {Placing} racer */
  function addTile(racer) {
    const tile = createTile(racer, setting, () => {
      if (onChoose) return onChoose(racer.playerId);
      enlarged = enlarged === racer.playerId ? null : racer.playerId;
      arrange();
    });
    tiles.set(racer.playerId, tile);
    sight.observe(tile.element);
    return tile;
  }

  return {
    element,

    /** @param {Position} opening where it is known before the boards are seen */
    reserve(opening) {
      shape = shapeFor(opening, setting.rules, shape);
    },

    /**
     * @param {Placing[]} placings
     * @param {Map<string, BoardEntry>} boards
     * @param {number} now
     */
    update(placings, boards, now) {
      for (const board of boards.values()) {
        if (!seen.has(board)) shape = shapeFor(board, setting.rules, shape);
        seen.add(board);
      }
      for (const placing of placings) {
        const tile = tiles.get(placing.playerId) ?? addTile(placing);
        tile.update(placing, boards.get(placing.playerId), shape, now);
      }
      const changed = order.length !== placings.length || placings.some((p) => !order.includes(p.playerId));
      if (changed || (order.length > CROWD && now - sortedAt > SORT_EVERY_MS)) {
        order = placings.map(({ playerId }) => playerId);
        sortedAt = now;
        arrange();
      }
      // Where only some boards fit, those in view should have cards in play. A replay's keep their places.
      const wanted = scrolls && !onChoose ? racingFirst(order, placings) : order;
      if (wanted.some((playerId, i) => playerId !== order[i])) {
        order = wanted;
        arrange();
      }
    },

    destroy() {
      sight.disconnect();
      resizes.disconnect();
      for (const tile of tiles.values()) tile.setInView(false);
    },
  };
}

/**
 * The columns that give the largest boards, and how many rows to show at once. The rest scroll.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 */
function gridFor(count, width, height) {
  const leastWidth = Math.max(TILE.leastWidth, innerWidth / TILE.mostAcross);
  const most = Math.max(1, Math.min(count, Math.floor(width / leastWidth + 0.01)));
  /** @param {number} columns */
  const size = (columns) => Math.min(width / columns, (height / Math.ceil(count / columns)) * TILE.aspect);
  const choices = Array.from({ length: most }, (_, i) => i + 1);
  const largest = Math.max(...choices.map(size));
  const columns = choices.find((choice) => size(choice) >= largest * NEARLY) ?? most;
  const rowsThatFit = Math.max(1, Math.round((height * TILE.aspect) / leastWidth));
  const rows = Math.max(1, Math.ceil(count / columns));
  return { columns, rows: rows > rowsThatFit ? rowsThatFit + PEEK : rows };
}

/**
 * @param {Placing} racer
 * @param {Setting} setting
 * @param {() => void} onclick
 */
function createTile(racer, setting, onclick) {
  const element = h("button", { type: "button", class: "tile", "data-player": racer.playerId, onclick });
  const tag = createRacerTag(element, racer, false, setting.game);
  const place = h("b", { class: "tile-place", "aria-hidden": true });
  element.append(h("span", { class: "tile-head" }, tag.place, tag.name, tag.status), place);

  /** @type {Tableau | null} */
  let tableau = null;
  /** @type {{ board?: BoardEntry, shape: Shape }} */
  let latest = { shape: NO_SHAPE };
  /** @type {BoardEntry | undefined} */
  let drawn;

  function draw() {
    tableau?.reserve(latest.shape);
    if (!tableau || !latest.board || latest.board === drawn) return;
    drawn = latest.board;
    tableau.show(drawn);
  }

  return {
    element,

    /**
     * @param {Placing} placing
     * @param {BoardEntry | undefined} board
     * @param {Shape} shape
     * @param {number} now
     */
    update(placing, board, shape, now) {
      tag.update(placing, now);
      setText(place, placing.state === "cleared" ? ordinal(placing.place) : "");
      latest = { board, shape };
      draw();
    },

    /** @param {boolean} inView */
    setInView(inView) {
      if (inView === (tableau !== null)) return;
      tableau?.destroy();
      tableau?.element.remove();
      tableau = inView ? new Tableau(setting) : null;
      drawn = undefined;
      draw();
      if (tableau) element.append(tableau.element);
    },
  };
}
