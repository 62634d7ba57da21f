/** @import { BoardPage } from "../net/types.js" */
/** @import { Row } from "./rows.js" */
/** @import { BoardId } from "./types.js" */

import { animate } from "../cards/motion.js";
import { formatMoment, formatTimeOfDay } from "../text/dates.js";
import { formatCount, formatTime, ordinal } from "../text/format.js";
import { announce } from "../ui/announce.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { avatar } from "../ui/people.js";
import { isTimed } from "./query.js";
import { changesOf, rowsOf } from "./rows.js";

const SLIDE_MS = 600;
const NEWS_MS = 4000;

/**
 * @typedef {object} LadderOptions
 * @property {string} label
 * @property {BoardId} board
 * @property {string | null} me
 * @property {boolean} [closed] Other people's runs cannot be raced yet.
 */

/**
 * The rows of one board, which slide to their new places when it changes.
 * @param {LadderOptions} options
 */
export function createLadder(options) {
  const element = h("ol", { class: "ladder", "aria-label": options.label });
  /** @type {Row[] | null} */
  let rows = null;
  const items = () => /** @type {HTMLElement[]} */ ([...element.children]);

  /** @param {BoardPage} page */
  function update(page) {
    const before = rows;
    const tops = new Map(items().map((item, i) => [before?.[i].key, item.getBoundingClientRect().top]));
    rows = rowsOf(page, options.me);
    syncList(element, rows, (row) => drawRow(row, options));
    if (!before) return;

    const changes = changesOf(before, rows);
    const placed = items().map((item) => ({ item, top: item.getBoundingClientRect().top }));
    rows.forEach(({ key, mine, rank }, i) => {
      const { item, top } = placed[i];
      const from = tops.get(key);
      const change = changes.get(key);
      if (from === undefined) animate(item, { opacity: [0, 1], translate: ["-1.5rem 0", "0 0"] }, SLIDE_MS);
      else if (from !== top) animate(item, { translate: [`0 ${from - top}px`, "0 0"] }, SLIDE_MS);
      if (change) mark(item, change);
      if (change?.risen && mine) announce(`${options.label}: you are now ${ordinal(rank)}.`);
    });
  }

  return { element, update };
}

/**
 * Says for a moment what changed, without relying on motion.
 * @param {HTMLElement} item
 * @param {{ risen: number, fresh: boolean }} change
 */
function mark(item, { risen, fresh }) {
  const props = { class: "ladder-move", "data-fell": risen < 0, "aria-hidden": true };
  const move = h("span", props, formatCount(Math.abs(risen)));
  if (risen !== 0) item.querySelector(".ladder-who")?.append(move);
  item.classList.toggle("fresh", fresh);
  setTimeout(() => {
    move.remove();
    item.classList.remove("fresh");
  }, NEWS_MS);
}

/**
 * @param {Row} row
 * @param {LadderOptions} options
 */
function drawRow(row, { board, closed }) {
  const { rank, player, name, mine, apart, raceId } = row;
  const ghost = `Race the ghost of ${name}`;
  return h(
    "li",
    { "aria-current": mine ? "true" : null, "data-apart": apart },
    h("b", { class: "ladder-rank", "data-rank": rank }, formatCount(rank)),
    h(
      "span",
      { class: "ladder-who" },
      h(
        "a",
        { href: `/players/${player.id}` },
        avatar({ playerId: player.id, name: player.name }),
        h("bdi", { class: "clip" }, name),
      ),
      mine && h("span", { class: "badge ladder-you" }, "You"),
    ),
    h("small", { class: "ladder-when" }, board === "daily" ? formatTimeOfDay(row.at) : formatMoment(row.at)),
    drawValue(row, board),
    isTimed(board) &&
      raceId &&
      !closed &&
      h(
        "a",
        {
          class: "button quiet square",
          href: `/challenge/${raceId}/${player.id}`,
          title: ghost,
          "aria-label": ghost,
        },
        icon("ghost"),
      ),
  );
}

/**
 * @param {Row} row
 * @param {BoardId} board
 */
function drawValue({ value, player, name, raceId, provisional, unranked }, board) {
  const props = { class: "ladder-value" };
  if (board === "victories") return h("span", props, h("b", null, formatCount(value)));
  if (board === "rating")
    return h("span", props, h("b", null, Math.round(value)), provisional && h("small", null, "provisional"));
  const time = [h("b", null, formatTime(value)), unranked && h("small", null, "unranked")];
  if (!raceId) return h("span", props, time);
  const href = `/races/${raceId}?player=${player.id}`;
  return h("a", { ...props, href, title: `Replay the run by ${name}` }, time);
}
