// The tabs that are lists of players.
/** @import { Child } from "../ui/dom.js" */
/** @import { Account, Act, Section } from "./types.js" */

import { replaceAddress } from "../app/history.js";
import { form, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { accountSummary } from "./account.js";
import { actionControl, banAction, boardsAction, roleAction } from "./actions.js";
import { createPagedList } from "./paged.js";

const PAGE_SIZE = 25;

/** @returns {Section} */
export function createSearch() {
  let query = new URLSearchParams(location.search).get("q") ?? "";
  const input = textInput("Name, id or profile link", {
    type: "search",
    value: query,
    placeholder: "Name or link",
    autocapitalize: "none",
    enterkeyhint: "search",
  });
  const path = () => `/admin/players?limit=${PAGE_SIZE}&q=${encodeURIComponent(query)}`;
  const list = accountList("Players", path, "Nobody has such a name.", () => null);

  function search() {
    query = input.value.trim();
    replaceAddress(query ? `/admin/players?q=${encodeURIComponent(query)}` : "/admin/players");
    return list.load();
  }

  return inPanel(
    list,
    "Players",
    form("inline-form", search, input, h("button", { class: "button solid" }, "Search")),
  );
}

/**
 * @param {Act} act
 * @returns {Section}
 */
export function createBans(act) {
  const path = () => `/admin/bans?limit=${PAGE_SIZE}`;
  const list = accountList("Bans", path, "Nobody is banned or off the leaderboards.", (account) => [
    account.offBoards && actionControl(boardsAction(account), account, act),
    account.banned && actionControl(banAction(account), account, act),
  ]);
  return inPanel(list, "Banned, or off the leaderboards");
}

/**
 * @param {Act} act
 * @returns {Section}
 */
export function createModerators(act) {
  const path = () => "/admin/moderators";
  const list = accountList("Moderators", path, "There are none.", (account) =>
    actionControl(roleAction(account), account, act),
  );
  const advice = [
    "To add one, ",
    h("a", { href: "/admin/players" }, "find the player"),
    " and choose Make moderator.",
  ];
  return inPanel(list, "Moderators", h("p", { class: "soft" }, advice));
}

/**
 * @param {string} label
 * @param {() => string} path
 * @param {string} empty
 * @param {(account: Account) => Child} controls
 */
function accountList(label, path, empty, controls) {
  return createPagedList({
    label,
    className: "admin-rows",
    path,
    rowsOf: (/** @type {{ players: Account[] }} */ { players }) =>
      players.map((account) => ({ ...account, key: account.player.id })),
    draw: (account) =>
      h("li", null, accountSummary(account), h("div", { class: "admin-controls" }, controls(account))),
    empty,
  });
}

/**
 * @param {Section} list
 * @param {string} title
 * @param {Child} [lead]
 * @returns {Section}
 */
function inPanel({ element, load }, title, lead) {
  return { element: h("section", { class: "panel admin-panel" }, h("h2", null, title), lead, element), load };
}
