/** @import { InboxContent, InboxEntry } from "./types.js" */

import { followLive } from "../net/follow.js";
import { withEachPlayer } from "../state/player.js";
import { getPref, onPref, setPref } from "../state/prefs.js";
import { currentPath } from "../state/site.js";
import { iconButton } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { syncList } from "../ui/list.js";
import { callAttention } from "./attention.js";
import { inbox } from "./inbox.js";
import { dismiss, isAtCup, isInRoom } from "./invitations.js";
import { loadBlocked } from "./requests.js";
import { inboxRow } from "./rows.js";

/** Follows the inbox for as long as the tab is open: a count in the header, and an alert for what is new. */
export function startAlerts() {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const alert = createAlert();
  main.before(h("div", { class: "inbox-anchor" }, alert.element));

  function draw() {
    drawCount();
    alert.draw();
    dismissNeedless();
  }

  inbox.on("change", draw);
  onPref("inboxSeen", draw);
  // Another page, and the start or end of a race.
  const scene = new MutationObserver(draw);
  scene.observe(main, { childList: true });
  scene.observe(document.body, { attributeFilter: ["class"] });

  withEachPlayer((playerId) => {
    inbox.update(null);
    if (!playerId) return void setPref("blockedPlayers", []);
    // Another device may have unblocked someone. If this fails, the next visit asks again.
    if (getPref("blockedPlayers").length > 0) loadBlocked().catch(() => {});
    const update = (/** @type {InboxContent} */ content) => inbox.update(content);
    return followLive("inbox", update, (error) => inbox.fail(error), "/me/inbox");
  });
}

function drawCount() {
  const link = /** @type {HTMLElement} */ (document.querySelector(".friends-link"));
  const { length } = inbox.entries();
  link.setAttribute("aria-label", length ? `Friends, ${length} waiting` : "Friends");
  if (length > 0) link.dataset.count = length > 9 ? "9+" : String(length);
  else delete link.dataset.count;
}

/** An invitation to the room that the player is in has nothing to offer, and nor has news of the cup in front of them. */
function dismissNeedless() {
  // One that cannot be dismissed now stays in the inbox.
  for (const entry of inbox.entries().filter(isNeedless)) dismiss(entry).catch(() => {});
}

/**
 * @param {InboxEntry} entry
 * @returns {entry is InboxEntry & { kind: "invitation" | "cup" }}
 */
function isNeedless(entry) {
  if (entry.kind === "cup") return !document.hidden && isAtCup(entry.cupId);
  return entry.kind === "invitation" && isInRoom(entry.roomCode);
}

/** The newest of the news, under the header. It waits for a race to end, and never takes the focus. */
function createAlert() {
  const list = h("ul", { class: "person-list" });
  const more = h("a", { class: "inbox-more", href: "/friends" });
  const later = iconButton("close", "Keep it for later", () => inbox.markSeen());
  const element = h(
    "section",
    { class: "inbox-alert", "aria-label": "New in your inbox", hidden: true },
    list,
    later,
    more,
  );

  function draw() {
    const held = document.body.classList.contains("at-table") || currentPath() === "/friends";
    const news = held ? [] : inbox.news().filter((entry) => !isNeedless(entry));
    const newest = news.slice(0, 1);
    if (newest.length === 0 && element.contains(document.activeElement))
      document.querySelector("main")?.focus({ preventScroll: true });
    element.hidden = newest.length === 0;
    syncList(list, newest, inboxRow);
    more.hidden = news.length < 2;
    setText(more, `${news.length - 1} more in your inbox`);
    for (const entry of newest) callAttention(entry);
  }

  return { element, draw };
}
