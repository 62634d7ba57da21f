/** @import { Daily, View } from "../net/types.js" */
/** @import { BoardId, Query } from "./types.js" */

import { standingNote } from "../account/standing.js";
import { pushAddress } from "../app/history.js";
import { whoAmI } from "../app/identity.js";
import { setTitle } from "../app/router.js";
import { api, loadGames } from "../net/api.js";
import { live } from "../net/live.js";
import { getPref } from "../state/prefs.js";
import { currentPath } from "../state/site.js";
import { findGame } from "../text/describe.js";
import { segmented } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { createGamePicker } from "../ui/game-picker.js";
import { icon } from "../ui/icons.js";
import { notice } from "../ui/notice.js";
import { filtersFor } from "./filters.js";
import { addressOf, isBoard, readQuery } from "./query.js";
import { createSheet } from "./sheet.js";
import { BOARDS, titleOf } from "./words.js";

/**
 * @param {string} [gameId]
 * @param {string} [board]
 * @returns {Promise<View>}
 */
export async function createPage(gameId, board = "fastest") {
  const { search } = location;
  const [games, me] = await Promise.all([loadGames(), whoAmI()]);
  const { player } = me;
  const game = games.find(({ id }) => id === (gameId ?? getPref("game"))) ?? (gameId ? null : games[0]);
  if (!game || !isBoard(board)) return missingBoard();
  /** @type {Daily} */
  const daily = await api("GET", `/daily/${game.id}`);

  const context = { games, me: player?.id ?? null, today: daily.day };
  let query = readQuery(game.id, board, search);
  if (!player) query.view = "";
  /** @type {View | undefined} */
  let sheet;

  const title = h("h2", { tabindex: -1 });
  const about = h("p", { class: "soft" });
  const status = h("span", { class: "badge live-badge" });
  const filters = h("div", { class: "boards-filters", role: "group", "aria-label": "Filters" });
  const slot = h("div");
  const gamePicker = createGamePicker(games, query.game, (id) =>
    choose({ game: id, dealCode: "" }, query.board === "deal"),
  );
  const boardPicker = segmented(
    "Board",
    Object.entries(BOARDS).map(([id, { symbol, tab }]) => [id, [icon(symbol), tab]]),
    query.board,
    (id) => choose({ board: /** @type {BoardId} */ (id) }, true),
  );

  /**
   * @param {Partial<Query>} change
   * @param {boolean} [newFilters] Whether the filters need drawing again, which would take the focus from one.
   */
  function choose(change, newFilters = false) {
    query = { ...query, cursor: "", ...change };
    const address = addressOf(query);
    if (address !== currentPath() + location.search) pushAddress(address);
    draw(newFilters);
  }

  /** @param {Partial<Query>} change */
  function turn(change) {
    choose(change, true);
    title.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** @param {boolean} newFilters */
  function draw(newFilters) {
    setText(title, titleOf(query, context.today));
    setText(about, BOARDS[query.board].about + (query.period ? " Weeks begin on Monday, 00:00 UTC." : ""));
    setTitle(`${title.textContent} · ${findGame(query.game).name}`);
    gamePicker.show(query.game);
    if (newFilters) fill(filters, ...filtersFor(query, context, choose));
    sheet?.destroy();
    sheet = createSheet(query, context, {
      onTop: () => turn({ view: query.view === "around" ? "" : query.view }),
      onTurn: (cursor) => turn({ cursor }),
    });
    fill(slot, sheet.element);
  }

  function drawStatus() {
    const open = live.status === "open";
    setText(status, open ? "Live" : live.status === "reconnecting" ? "Reconnecting" : "Connecting");
    status.classList.toggle("good", open);
  }

  const stopStatus = live.on("status", drawStatus);
  const midnight = setTimeout(() => {
    context.today = new Date(daily.nextAt).toISOString().slice(0, 10);
    draw(query.board === "daily");
  }, daily.nextAt - daily.now);
  draw(true);
  drawStatus();

  const element = h(
    "div",
    { class: "page stack boards-page" },
    h(
      "header",
      { class: "boards-head felt on-felt" },
      h("h1", null, "Leaderboards"),
      gamePicker.element,
      boardPicker,
    ),
    me.offBoards && standingNote({ ...me, nameLocked: false }),
    h(
      "section",
      { class: "panel boards-sheet" },
      h("header", null, h("div", { class: "boards-title" }, title, status, about), filters),
      slot,
    ),
  );
  return {
    element,
    destroy() {
      clearTimeout(midnight);
      sheet?.destroy();
      stopStatus();
    },
  };
}

function missingBoard() {
  setTitle("No such leaderboard");
  const all = h("a", { class: "button primary", href: "/leaderboards" }, "See the leaderboards");
  return notice("trophy", "No such leaderboard", "There is no leaderboard at this address.", all);
}
