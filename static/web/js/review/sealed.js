/** @import { RaceRecord } from "../types.js" */
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { ghostButton } from "./ghost-button.js";
import { formatOpening } from "./unavailable.js";

/**
 * What stands in for a replay that is not open yet, or is no longer kept.
 * @param {RaceRecord} record
 * @param {string | null} wanted whose ghost to offer, if they were in the race
 */
export function sealedReplay(record, wanted) {
  const { closedUntil, standings } = record;
  const closed = typeof closedUntil === "number" && !record.opening;
  const ghost = standings.find(({ playerId }) => playerId === wanted) ?? standings[0];
  const [title, text] = closed
    ? [
        "No spoilers",
        `Others can still play this daily deal, so its cards and moves are closed until ${formatOpening(closedUntil)}.`,
      ]
    : [
        "The moves have expired",
        "Replays are kept for a limited time, but results are kept for good. This run’s ghost can still be raced, at an even pace.",
      ];
  const action = closed
    ? h("a", { class: "button primary", href: "/daily" }, "Play the daily deal")
    : ghost && ghostButton(record, () => ghost.playerId);

  return h(
    "section",
    { class: "sealed felt on-felt" },
    h("div", { class: "notice-cards" }, h("span", null, icon(closed ? "lock" : "clock"))),
    h("h2", null, title),
    h("p", { class: "soft" }, text),
    action,
  );
}
