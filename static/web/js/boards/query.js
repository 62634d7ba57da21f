/** @import { BoardId, Query } from "./types.js" */

/** @typedef {Exclude<keyof Query, "game" | "board">} Filter */

/** @type {Record<BoardId, Filter[]>} */
const FILTERS = {
  fastest: ["difficulty", "period"],
  daily: ["day"],
  rating: [],
  victories: ["period"],
  deal: ["dealCode"],
};

/** @type {Partial<Record<Filter, RegExp>>} */
const ALLOWED = {
  difficulty: /^(easy|medium|hard)$/,
  period: /^week$/,
  day: /^\d{4}-\d\d-\d\d$/,
  view: /^(around|rivals|friends)$/,
};

const DEFAULTS = { difficulty: "medium", period: "", day: "", dealCode: "", view: "", cursor: "" };

/**
 * @param {string} name
 * @returns {name is BoardId}
 */
export function isBoard(name) {
  return Object.hasOwn(FILTERS, name);
}

/** @param {BoardId} board */
export function isTimed(board) {
  return board !== "rating" && board !== "victories";
}

/**
 * Reads an address's filters. One that is missing or makes no sense takes its default.
 * @param {string} game
 * @param {BoardId} board
 * @param {string} search
 * @returns {Query}
 */
export function readQuery(game, board, search) {
  const query = { game, board, ...DEFAULTS };
  const given = new URLSearchParams(search);
  for (const name of filtersOf(board)) {
    const value = given.get(name);
    if (value && (ALLOWED[name]?.test(value) ?? true)) query[name] = value;
  }
  if (Number.isNaN(Date.parse(query.day))) query.day = "";
  return query;
}

/**
 * A board's page, with only the filters that it has and that are not at their defaults.
 * @param {Pick<Query, "game" | "board"> & Partial<Query>} query
 */
export function addressOf(query) {
  const chosen = filtersOf(query.board).filter((name) => query[name] !== DEFAULTS[name]);
  return `/${path(query, Object.fromEntries(chosen.map((name) => [name, query[name]])))}`;
}

/**
 * The live topic of a view, which is also its route under /api/v1.
 * @param {Pick<Query, "game" | "board"> & Partial<Query>} query
 * @param {string | null} me
 * @param {number} limit
 */
export function topicOf(query, me, limit) {
  return path(query, {
    ...Object.fromEntries(FILTERS[query.board].map((name) => [name, query[name]])),
    around: query.view === "around" && !query.cursor ? me : null,
    rivalsOf: query.view === "rivals" ? me : null,
    friends: query.view === "friends" && me ? "true" : null,
    pin: me,
    cursor: query.cursor,
    limit: String(limit),
  });
}

/**
 * A board's cursor counts the entries before its page, so the way back needs no memory of the way here.
 * @param {string} cursor
 * @param {number} pageSize
 * @returns {string | null} empty for the top, and null with no page before
 */
export function cursorBefore(cursor, pageSize) {
  const before = Number(cursor);
  if (before > pageSize) return String(before - pageSize);
  return before > 0 ? "" : null;
}

/**
 * @param {BoardId} board
 * @returns {Filter[]}
 */
function filtersOf(board) {
  return [...FILTERS[board], "view", "cursor"];
}

/**
 * @param {Pick<Query, "game" | "board">} query
 * @param {Record<string, string | null | undefined>} fields
 */
function path({ game, board }, fields) {
  const search = String(
    new URLSearchParams(Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []))),
  );
  return `leaderboards/${game}/${board}${search && `?${search}`}`;
}
