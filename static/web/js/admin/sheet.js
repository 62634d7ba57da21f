/** @import { Account, Act, Report, Section } from "./types.js" */
/** @import { Run } from "./runs.js" */

import { api } from "../net/api.js";
import { actionButton } from "../ui/action.js";
import { button } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { syncList } from "../ui/list.js";
import { accountSummary } from "./account.js";
import { actionControl, banAction, boardsAction, nameActions, roleAction } from "./actions.js";
import { reportedRaces, reportRow } from "./reports.js";
import { latestRaces, runRow } from "./runs.js";

const RUNS_AT_FIRST = 10;

/**
 * One player: every action, their reports, the evidence of a solver and their runs.
 * @param {string} playerId
 * @param {Act} act
 * @returns {Section}
 */
export function createSheet(playerId, act) {
  const head = h("div", { class: "admin-person" });
  const actions = h("ul", { class: "admin-rows", "aria-label": "Actions" });
  const reports = createPanel("Reports", "Nobody has reported them.");
  const reported = createPanel("Reported runs", "");
  const others = createPanel("Latest runs", "None that has not been reported.");
  const figures = h("p");
  const caveat = h("p", { class: "note" }, "The check was tried on simulated players only.");
  const check = h("section", { class: "panel" }, h("h2", null, "Automatic check"), figures, caveat);
  const settle = h("div", { class: "row admin-foot" });
  const more = button("", showAllRuns, "Show more");
  reports.element.append(settle);
  others.element.append(more);
  /** @type {Run[]} */
  let otherRuns = [];
  let most = RUNS_AT_FIRST;

  async function load() {
    /** @type {Promise<Account & { reports: Report[], evidence: string }>} */
    const reading = api("GET", `/admin/players/${playerId}`);
    const [account, races] = await Promise.all([reading, latestRaces(playerId)]);
    fill(
      head,
      accountSummary(account, (name) => h("h2", null, name)),
      h("a", { class: "button quiet small", href: `/players/${playerId}` }, "Profile"),
    );
    drawActions(account);
    drawReports(account);
    setText(figures, account.evidence);
    check.hidden = !account.evidence;
    const raceIds = reportedRaces(account.reports);
    const runs = raceIds.map((raceId) => ({ raceId, race: races.find((race) => race.raceId === raceId) }));
    drawRuns(reported, runs);
    reported.element.hidden = runs.length === 0;
    otherRuns = races
      .filter(({ raceId }) => !raceIds.includes(raceId))
      .map((race) => ({ raceId: race.raceId, race }));
    drawOtherRuns();
  }

  /** @param {Account} account */
  function drawActions(account) {
    const { name } = account.player;
    const names = nameActions(account).map((action) => ({ ...action, key: action.label }));
    // An action and its opposite share a key, and so the focus.
    const rest = Object.entries({ boards: boardsAction, ban: banAction, role: roleAction }).map(
      ([key, of]) => ({
        ...of(account),
        key,
      }),
    );
    syncList(
      actions,
      [...names, ...rest].map((action) => ({ ...action, name })),
      (action) =>
        h(
          "li",
          { class: "admin-action" },
          h("p", { class: "note" }, action.help),
          actionControl(action, account, act),
        ),
    );
  }

  /** @param {Account & { reports: Report[] }} account */
  function drawReports({ player, reports: all }) {
    const rows = all.map((report, i) => ({ key: String(i), report, player }));
    reports.show(rows, ({ report }) => reportRow(report, player));
    const open = all.some(({ dismissed }) => !dismissed);
    const [label, done] = open
      ? ["Dismiss reports", "Dismissed"]
      : ["Reopen reports", "They are back in the queue"];
    syncList(settle, all.length > 0 ? [{ key: "settle", open }] : [], () =>
      actionButton("", label, () => act(`players/${playerId}/reports`, { dismissed: open }, done), label),
    );
  }

  /**
   * @param {ReturnType<typeof createPanel>} panel
   * @param {Run[]} runs
   */
  function drawRuns(panel, runs) {
    panel.show(
      runs.map((run) => ({ ...run, key: run.raceId })),
      (run) => runRow(playerId, run, act),
    );
  }

  function drawOtherRuns() {
    drawRuns(others, otherRuns.slice(0, most));
    more.hidden = otherRuns.length <= most;
  }

  function showAllRuns() {
    most = Number.POSITIVE_INFINITY;
    others.element.focus({ preventScroll: true });
    drawOtherRuns();
  }

  const element = h(
    "div",
    { class: "admin-sheet" },
    h("section", { class: "panel", tabindex: -1 }, head, actions),
    h("div", { class: "stack" }, reports.element, reported.element, check, others.element),
  );
  return { element, load };
}

/**
 * @param {string} title
 * @param {string} empty
 */
function createPanel(title, empty) {
  const list = h("ul", { class: "admin-rows", "aria-label": title });
  const none = h("p", { class: "soft" }, empty);
  return {
    element: h("section", { class: "panel", tabindex: -1 }, h("h2", null, title), list, none),
    /** @type {<T extends { key: string }>(rows: T[], draw: (row: T) => HTMLElement) => void} */
    show(rows, draw) {
      syncList(list, rows, draw);
      none.hidden = rows.length > 0;
    },
  };
}
