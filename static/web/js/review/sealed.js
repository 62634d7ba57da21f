/** @import { RaceRecord } from "../net/types.js" */
/** @import { Entrant } from "../watch/standings.js" */
import { dailyPath } from "../app/paths.js";
import { formatWhen } from "../text/dates.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { ghostButton } from "./ghost-button.js";
import { standingsPanel } from "./standings.js";

/**
 * What stands in for a replay that is not open yet, or is no longer kept, and the result.
 * @param {RaceRecord} record
 * @param {Map<string, Entrant>} entrants
 * @param {string | null} wanted whose ghost to offer, if they were in the race
 */
export function sealedReplay(record, entrants, wanted) {
  const { closedUntil, standings } = record;
  const closed = typeof closedUntil === "number" && !record.opening;
  const ghost = standings.find(({ playerId }) => playerId === wanted) ?? standings[0];
  const [title, text] = closed
    ? [
        "No spoilers",
        record.mode === "cup"
          ? "This is a round of a cup. Its cards and moves are closed until you have finished that round, or the cup is over."
          : `Others can still play this ${record.day ? "daily deal" : "deal"}, so its cards and moves are closed until ${formatWhen(closedUntil)}.`,
      ]
    : [
        "The moves have expired",
        `Replays are kept for a limited time, and results for good. ${ghost?.name ?? "A racer"}’s run can still be raced, as a ghost that keeps an even pace.`,
      ];
  const action = closed
    ? record.mode !== "cup" &&
      h("a", { class: "button primary", href: dailyPath(record.game) }, "Play the daily deal")
    : ghost && ghostButton(record, () => ({ raceId: record.raceId, playerId: ghost.playerId }));

  const seal = h(
    "section",
    { class: "sealed felt on-felt" },
    h("div", { class: "notice-cards" }, h("span", null, icon(closed ? "lock" : "clock"))),
    h("h2", null, title),
    h("p", { class: "soft" }, text),
    action,
  );
  return [seal, standingsPanel(record, entrants, null)];
}
