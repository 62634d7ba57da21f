/** @import { Child } from "../ui/dom.js" */
/** @import { Game } from "../net/types.js" */
/** @import { Query } from "./types.js" */

import { addDays } from "../text/dates.js";
import { DIFFICULTIES } from "../text/describe.js";
import { form, iconButton, select, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @typedef {(change: Partial<Query>) => void} Choose */

/**
 * The controls that narrow one board.
 * @param {Query} query
 * @param {{ games: Game[], me: string | null, today: string }} context
 * @param {Choose} choose
 * @returns {Child[]}
 */
export function filtersFor({ board, difficulty, period, day, dealCode, view }, { games, me, today }, choose) {
  /** @type {[string, string][]} */
  const periods = [
    ["", "All time"],
    ["week", "This week"],
  ];
  /** @type {[string, string][]} */
  const views = [
    ["", "Everyone"],
    ["around", "Around me"],
    ["friends", "My friends"],
    ["rivals", "My rivals"],
  ];
  return [
    board === "fastest" && select("Difficulty", DIFFICULTIES, difficulty, (to) => choose({ difficulty: to })),
    (board === "fastest" || board === "victories") &&
      select("Period", periods, period, (to) => choose({ period: to })),
    board === "daily" && dayPicker(day || today, today, choose),
    board === "deal" && codeForm(dealCode, games, choose),
    me && select("Players", views, view, (to) => choose({ view: to })),
  ];
}

/**
 * @param {string} day
 * @param {string} today
 * @param {Choose} choose
 */
function dayPicker(day, today, choose) {
  // A year passes through 0002 and 0020 as it is typed, which `min` keeps from being chosen.
  const input = textInput("Day", { type: "date", value: day, min: "2000-01-01", max: today, required: true });
  const earlier = iconButton("back", "Previous day", () => go(addDays(day, -1)));
  const later = iconButton("arrow", "Next day", () => day < today && go(addDays(day, 1)));
  input.addEventListener("change", () => input.validity.valid && go(input.value));
  later.setAttribute("aria-disabled", String(day >= today));

  /** @param {string} to */
  function go(to) {
    day = to;
    if (input.value !== to) input.value = to;
    later.setAttribute("aria-disabled", String(day >= today));
    choose({ day: to === today ? "" : to });
  }

  return h("span", { class: "day-picker" }, earlier, input, later);
}

/**
 * @param {string} code
 * @param {Game[]} games
 * @param {Choose} choose
 */
function codeForm(code, games, choose) {
  const input = textInput("Deal code", { value: code, placeholder: "Deal code", spellcheck: "false" });

  function submit() {
    const typed = input.value.trim();
    const game = games.find(({ id }) => typed.toLowerCase().startsWith(id));
    choose({ dealCode: typed, ...(game && { game: game.id }) });
  }

  return form("inline-form", submit, input, h("button", { class: "button solid small" }, "Show"));
}
