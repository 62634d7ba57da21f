/** @import { Run } from "./runs.js" */
/** @import { Act, Case, Section } from "./types.js" */

import { actionButton } from "../ui/action.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { accountSummary, sheetPath } from "./account.js";
import { createPagedList } from "./paged.js";
import { reportedRaces, reportRow } from "./reports.js";
import { latestRaces, runRow } from "./runs.js";

const PAGE_SIZE = 10;
/** Of reports, and of runs. The rest are on the player's sheet. */
const MOST_ON_CARD = 3;

/** @typedef {Case & { key: string, runs: Run[] }} Card */

/**
 * The players who have open reports, latest first.
 * @param {Act} act
 * @returns {Section}
 */
export function createQueue(act) {
  return createPagedList({
    label: "Reported players",
    className: "admin-cases",
    path: () => `/admin/reports?limit=${PAGE_SIZE}`,
    rowsOf: (/** @type {{ reports: Case[] }} */ { reports }) => Promise.all(reports.map(withRuns)),
    draw: (card) => drawCard(card, act),
    empty: "Nothing is waiting. Players’ reports and the automatic check’s findings appear here.",
  });
}

/**
 * @param {Case} reported
 * @returns {Promise<Card>}
 */
async function withRuns(reported) {
  const raceIds = reportedRaces(reported.items);
  const races = raceIds.length > 0 ? await latestRaces(reported.player.id) : [];
  const runs = raceIds.map((raceId) => ({ raceId, race: races.find((race) => race.raceId === raceId) }));
  return { ...reported, key: reported.player.id, runs };
}

/**
 * @param {Card} card
 * @param {Act} act
 */
function drawCard(card, act) {
  const { player, items, runs } = card;
  const unseen = Math.max(items.length, runs.length) > MOST_ON_CARD;
  const dismiss = () =>
    act(`players/${player.id}/reports`, { dismissed: true }, "Dismissed. The log can undo it");
  return h(
    "li",
    { class: "panel" },
    h("div", { class: "admin-person" }, accountSummary(card)),
    h(
      "ul",
      { class: "admin-rows" },
      items.slice(0, MOST_ON_CARD).map((report) => reportRow(report, player)),
      runs.slice(0, MOST_ON_CARD).map((run) => runRow(player.id, run, act)),
    ),
    unseen &&
      h(
        "p",
        { class: "note" },
        `Reports: ${items.length}. Runs: ${runs.length}. Open the player to see them all.`,
      ),
    h(
      "div",
      { class: "row admin-foot" },
      actionButton("", `Dismiss the reports of ${player.name}`, dismiss, icon("check"), "Dismiss"),
      h(
        "a",
        { class: "button solid", href: sheetPath(player.id), "aria-label": `Open ${player.name}` },
        "Open",
        icon("arrow"),
      ),
    ),
  );
}
