/** @import { Player } from "../net/types.js" */
/** @import { Act, LogEntry, Section } from "./types.js" */

import { formatMoment } from "../text/dates.js";
import { actionButton } from "../ui/action.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { sheetPath } from "./account.js";
import { mayUndo } from "./actions.js";
import { createPagedList } from "./paged.js";
import { replayPath } from "./runs.js";

const PAGE_SIZE = 25;
const ADMIN_ROUTES = "/api/v1/admin/";

/** @type {Record<string, string>} What was done, with PLAYER for whom it was done to. */
const DEEDS = {
  remove_result: "removed the result of PLAYER",
  restore_result: "restored the result of PLAYER",
  ban: "banned PLAYER",
  unban: "lifted the ban on PLAYER",
  take_off_boards: "took PLAYER off the leaderboards",
  put_on_boards: "put PLAYER back on the leaderboards",
  rename: "renamed PLAYER",
  free_name: "let PLAYER choose a name again",
  revert_name: "gave PLAYER their name back",
  dismiss: "dismissed the reports of PLAYER",
  reopen: "reopened the reports of PLAYER",
  add_moderator: "made PLAYER a moderator",
  remove_moderator: "removed PLAYER as a moderator",
  claim_link: "became a moderator by the operator’s link",
  new_link: "made a link for a new moderator",
  hide_cup: "hid a cup",
  show_cup: "showed a cup again",
};

/**
 * Who did what, latest first.
 * @param {Act} act
 * @returns {Section}
 */
export function createLog(act) {
  const { element, load } = createPagedList({
    label: "Log",
    className: "admin-rows",
    path: () => `/admin/log?limit=${PAGE_SIZE}`,
    rowsOf: (/** @type {{ entries: LogEntry[] }} */ { entries }) =>
      entries.map((entry) => ({ ...entry, key: String(entry.id) })),
    draw: (entry) => entryRow(entry, act),
    empty: "Nothing has been done yet.",
  });
  return { element: h("section", { class: "panel admin-panel" }, h("h2", null, "Log"), element), load };
}

/**
 * @param {LogEntry} entry
 * @param {Act} act
 */
function entryRow({ at, by, action, player, raceId, cupId, undo }, act) {
  const [before, after] = (DEEDS[action] ?? action).split("PLAYER");
  const sentence = h(
    "p",
    null,
    by ? linkTo(by) : "The operator",
    ` ${before}`,
    after !== undefined && [player ? linkTo(player) : "everyone in a race", after],
  );
  const detail = h(
    "small",
    null,
    formatMoment(at),
    raceId && [" · ", h("a", { href: replayPath(raceId, player?.id) }, "Replay")],
    cupId && [" · ", h("a", { href: `/cups/${cupId}` }, "The cup")],
  );
  const undoing =
    undo &&
    actionButton(
      "small",
      `Undo: ${sentence.textContent}`,
      async () => (await mayUndo(undo.body)) && act(undo.path.replace(ADMIN_ROUTES, ""), undo.body, "Undone"),
      icon("undo"),
      "Undo",
    );
  return h("li", { class: "admin-entry" }, h("div", null, sentence, detail), undoing);
}

/** @param {Player} player */
function linkTo({ id, name }) {
  return h("a", { href: sheetPath(id) }, h("bdi", null, name));
}
