// The lesser lists of the friends page. All but the inbox stay hidden until they have had a row.
/** @import { Player, View } from "../net/types.js" */

import { explain } from "../net/api.js";
import { getPref, onPref } from "../state/prefs.js";
import { h, setText } from "../ui/dom.js";
import { syncList } from "../ui/list.js";
import { callAttention } from "./attention.js";
import { unblockButton, withdrawButton } from "./buttons.js";
import { friendList } from "./friend-list.js";
import { inbox } from "./inbox.js";
import { loadBlocked } from "./requests.js";
import { inboxRow, keyed, personRow } from "./rows.js";

/** @param {string} title */
function panel(title) {
  const list = h("ul", { class: "person-list", "aria-label": title });
  const status = h("p", { class: "soft" });
  const header = h("header", null, h("h2", null, title), status);
  return { element: h("section", { class: "panel", tabindex: -1 }, header, list), list, status };
}

/** @returns {View} */
export function createInboxPanel() {
  const { element, list, status } = panel("Inbox");

  function draw() {
    const entries = inbox.entries();
    syncList(list, entries, inboxRow);
    const waiting = entries.length > 0 ? `${entries.length} waiting` : "Nothing waiting";
    setText(status, inbox.loaded ? waiting : inbox.error ? explain(inbox.error) : "Loading…");
    for (const entry of inbox.news().slice(0, 1)) callAttention(entry);
    // A tab that is out of sight must not take the alert from the one in use.
    if (!document.hidden) inbox.markSeen();
  }

  draw();
  return { element, destroy: inbox.on("change", draw) };
}

/** @returns {View} */
export function createSentPanel() {
  const { element, list, status } = panel("Requests sent");
  element.hidden = true;
  const destroy = friendList.observe(() => {
    const sent = keyed(friendList.rows?.filter(({ state }) => state === "sent") ?? []);
    syncList(list, sent, ({ player }) => personRow(player, null, withdrawButton(player)));
    setText(status, friendList.rows && sent.length === 0 ? "None" : "");
    element.hidden &&= sent.length === 0;
  });
  return { element, destroy };
}

/** @returns {View} */
export function createBlockedPanel() {
  const { element, list, status } = panel("Blocked");
  element.hidden = true;

  /** @param {Player[]} players */
  function draw(players) {
    const rows = keyed(players.map((player) => ({ player })));
    syncList(list, rows, ({ player }) => personRow(player, null, unblockButton(player)));
    setText(status, players.length === 0 ? "Nobody" : "");
    element.hidden &&= players.length === 0;
  }

  /** @param {unknown} error */
  function fail(error) {
    setText(status, explain(error));
    element.hidden = false;
  }

  const load = () => loadBlocked().then(draw, fail);
  load();
  // Signing out clears the browser's copy too.
  const destroy = onPref("blockedPlayers", () => getPref("playingAs").length > 0 && load());
  return { element, destroy };
}
