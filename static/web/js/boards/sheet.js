/** @import { Game, View } from "../net/types.js" */
/** @import { Subject } from "../report/open.js" */
/** @import { Query } from "./types.js" */

import { dailyPath, homePath } from "../app/paths.js";
import { reportButton } from "../report/open.js";
import { enterRoom, enterSolo } from "../start/enter.js";
import { findGame } from "../text/describe.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { createLiveBoard } from "./live-board.js";
import { createPager } from "./pager.js";
import { topicOf } from "./query.js";
import { rowsOf } from "./rows.js";
import { emptinessOf, titleOf } from "./words.js";

const PAGE_SIZE = 25;
/** Few enough that the row in the middle is on screen. */
const AROUND_SIZE = 11;

/**
 * One page of one board, with its pager.
 * @param {Query} query
 * @param {{ me: string | null, today: string }} context
 * @param {Parameters<typeof createPager>[2]} paging
 * @returns {View}
 */
export function createSheet(query, { me, today }, paging) {
  const { board, dealCode, view, cursor } = query;
  if (board === "deal" && !dealCode) {
    const prompt = words("Which deal?", "Enter its code, which is on the results of any race.");
    return { element: h("div", { class: "ladder-empty" }, prompt), destroy() {} };
  }

  const day = query.day || today;
  const closed = board === "daily" && day === today;
  const pager = createPager(cursor, PAGE_SIZE, paging);
  const absent = h(
    "p",
    { class: "note boards-note", hidden: true },
    icon("info"),
    "You are not on this leaderboard yet.",
  );
  const alone = h(
    "p",
    { class: "note boards-note", hidden: true },
    icon("people"),
    h("span", null, "None of ", h("a", { href: "/friends" }, "your friends"), " is on this leaderboard yet."),
  );
  const sealed = h(
    "p",
    { class: "note boards-note", hidden: true },
    icon("lock"),
    "Replays and ghosts open when the day is over.",
  );
  /** @type {Subject[]} */
  let others = [];
  const report = reportButton(() => others);
  report.hidden = true;
  const limit = view === "around" && !cursor ? AROUND_SIZE : PAGE_SIZE;
  const live = createLiveBoard(topicOf({ ...query, day }, me, limit), {
    label: titleOf(query, today),
    board,
    me,
    closed,
    empty: [
      ...words(...emptinessOf(query, today)),
      !view && !cursor && invitation(query, findGame(query.game), today),
      view === "friends" && !cursor && h("a", { class: "button", href: "/friends" }, "Add a friend"),
    ],
    onPage(page) {
      pager.update(page);
      others = rowsOf(page, me)
        .filter(({ mine }) => !mine)
        .map(({ player, name, raceId }) => ({ playerId: player.id, name, raceId }));
      report.hidden = others.length === 0;
      absent.hidden = view !== "around" || page.size === 0 || Boolean(page.pinned);
      alone.hidden = view !== "friends" || page.size !== 1 || page.entries[0]?.player.id !== me;
      sealed.hidden = !closed || page.size === 0;
    },
  });
  return {
    element: h("div", null, absent, live.element, alone, sealed, pager.element, report),
    destroy: live.destroy,
  };
}

/**
 * @param {string} title
 * @param {string} advice
 */
function words(title, advice) {
  return [icon("trophy"), h("h3", null, title), h("p", null, advice)];
}

/**
 * The way onto an empty board.
 * @param {Query} query
 * @param {Game} about
 * @param {string} today
 */
function invitation({ game, board, difficulty, day, dealCode }, about, today) {
  /** @type {(href: string, text: string) => HTMLElement} */
  const link = (href, text) => h("a", { class: "button primary", href }, text);
  if (board === "daily") return (!day || day === today) && link(dailyPath(game), "Play today’s deal");
  if (board === "rating" || board === "victories") {
    if (about.main) return link(homePath(about), "Find a race");
    // Play now does not lead to a related game, so its first rated race needs a host.
    /** @type {HTMLButtonElement} */
    const host = button(
      "primary",
      () => enterRoom(host, "/rooms", { game, public: true }),
      "Open a public room",
    );
    return host;
  }
  const terms = board === "deal" ? { game, dealCode } : { game, difficulty };
  /** @type {HTMLButtonElement} */
  const play = button(
    "primary",
    () => enterSolo(play, terms),
    board === "deal" ? "Play this deal" : "Set a time",
  );
  return play;
}
