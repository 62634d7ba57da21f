/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @import { View } from "../net/types.js" */
import { codeOf, explain } from "../net/api.js";
import { reloadOntoWholeVersion } from "../net/upgrade.js";
import { SITE_NAME } from "../state/site.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * A page that has only one thing to say.
 * @param {IconName} symbol
 * @param {string} title
 * @param {string} body
 * @param {...Child} actions Offered before the way home.
 * @returns {View}
 */
export function notice(symbol, title, body, ...actions) {
  const element = h(
    "div",
    { class: "notice" },
    h("div", { class: "notice-cards" }, h("span", null, icon(symbol))),
    h("h1", { tabindex: -1 }, title),
    h("p", null, body),
    h(
      "div",
      { class: "row" },
      ...actions,
      h("a", { class: actions.length ? "button" : "button primary", href: "/" }, "Find a race"),
    ),
  );
  return { element, destroy() {} };
}

/**
 * A page that could not be shown. Only a failed request is put down to the connection. This is the one view
 * that reloads by itself, so a reload never takes a race or a form from under a player.
 * @param {unknown} error
 * @param {string} comfort Follows the reason.
 * @returns {View}
 */
export function failedPage(error, comfort) {
  const code = codeOf(error);
  const reason = code
    ? explain(error).replace(/\.?$/, ".")
    : `The fault is in ${SITE_NAME}, not in your connection.`;
  const { element } = notice(
    code === "offline" ? "offline" : "warning",
    code ? "This page did not load" : "Something went wrong",
    `${reason} ${comfort}`,
    h("button", { type: "button", class: "button primary", onclick: () => location.reload() }, "Try again"),
  );
  const shown = new AbortController();
  if (code === "missing_files") reloadOntoWholeVersion(shown.signal);
  return { element, destroy: () => shown.abort() };
}

/**
 * It fades in late, so a quick load shows nothing.
 * @param {string} text
 * @returns {View}
 */
export function loading(text) {
  const cards = h("div", { class: "notice-cards" }, h("span"));
  return {
    element: h("div", { class: "notice loading", role: "status" }, cards, h("h1", null, text)),
    destroy() {},
  };
}
