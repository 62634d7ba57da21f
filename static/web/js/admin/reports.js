/** @import { Player } from "../net/types.js" */
/** @import { Report } from "./types.js" */

import { formatMoment } from "../text/dates.js";
import { h } from "../ui/dom.js";
import { sheetPath } from "./account.js";

const REASONS = { cheating: "Cheating", name: "Name", chat: "Chat" };

/**
 * The races that reports point to, each once.
 * @param {Report[]} reports
 */
export function reportedRaces(reports) {
  return [...new Set(reports.flatMap(({ raceIds }) => raceIds))];
}

/**
 * @param {Report} report
 * @param {Player} player Whom it is about.
 */
export function reportRow({ reason, at, by, text, name, quote, dismissed }, player) {
  const source = by
    ? ["From ", h("a", { href: sheetPath(by.id) }, h("bdi", null, by.name))]
    : "Automatic check";
  return h(
    "li",
    { class: "admin-report" },
    h(
      "small",
      { class: "admin-marks" },
      h("span", { class: dismissed ? "badge" : "badge hot" }, REASONS[reason] ?? reason),
      h("span", null, source, ` · ${formatMoment(at)}`, dismissed && " · Dismissed"),
    ),
    quote && h("blockquote", { class: "admin-quote" }, h("bdi", { translate: "yes" }, quote)),
    text && h("p", null, h("bdi", { translate: "yes" }, text)),
    name &&
      name !== player.name &&
      h("p", { class: "note" }, h("span", null, "Then called ", h("bdi", null, name))),
    !by && h("p", { class: "note" }, "The check was tried on simulated players only."),
  );
}
