/** @import { View } from "../net/types.js" */
/** @import { Act, Section } from "./types.js" */

import { openRecovery } from "../account/recovery-code.js";
import { replaceAddress } from "../app/history.js";
import { whoAmI } from "../app/identity.js";
import { navigate, setTitle } from "../app/router.js";
import { api, codeOf, loadGames } from "../net/api.js";
import { currentPath } from "../state/site.js";
import { formatCount } from "../text/format.js";
import { actionButton } from "../ui/action.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { notice } from "../ui/notice.js";
import { toast } from "../ui/toast.js";
import { backupAge, backupWarning } from "./backup.js";
import { claimPage } from "./claim.js";
import { createLog } from "./log.js";
import { createBans, createModerators, createSearch } from "./people.js";
import { createQueue } from "./queue.js";
import { createSheet } from "./sheet.js";

/** @type {Record<string, [title: string, create: (act: Act) => Section]>} By the path after /admin/. */
const TABS = {
  "": ["Queue", createQueue],
  players: ["Players", createSearch],
  bans: ["Bans", createBans],
  moderators: ["Moderators", createModerators],
  log: ["Log", createLog],
};

const REFRESH_MS = 10_000;

const NUMBERS = {
  reports: "Reported",
  players: "Players",
  online: "Online",
  racesUnderWay: "Races now",
  bans: "Bans",
  moderators: "Moderators",
};

/**
 * @param {string} [tab]
 * @param {string} [playerId]
 * @returns {Promise<View>}
 */
export async function createPage(tab = "", playerId = "") {
  const [me] = await Promise.all([whoAmI(), loadGames()]);
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (!me.moderator) return code ? claimPage(me, code) : refusal();
  if (code) replaceAddress(currentPath());

  const numbers = h("dl", { class: "admin-numbers" });
  const warning = h("div", { class: "banner", role: "status" });
  const section = playerId ? createSheet(playerId, act) : TABS[tab][1](act);
  setTitle(`${TABS[tab][0]} · Moderation`);

  /** How many players were in the queue when the section was read. */
  let queued = 0;
  const reread = actionButton("small", "Show", load, "Show");
  const news = h("div", { class: "banner", hidden: true }, h("p", null, "The queue has changed."), reread);

  async function load() {
    const [reported] = await Promise.all([loadNumbers(), section.load()]);
    queued = reported;
    if (news.contains(document.activeElement)) section.element.focus({ preventScroll: true });
    news.hidden = true;
  }

  /** Only an empty queue is filled unasked, since a card that moved could take a press meant for another. */
  async function refresh() {
    if (document.hidden) return;
    const reported = await loadNumbers();
    if (tab !== "" || reported === queued) return;
    if (queued === 0) await load();
    else news.hidden = false;
  }

  /** @returns {Promise<number>} How many players are in the queue. */
  async function loadNumbers() {
    const summary = await api("GET", "/admin/summary");
    const figures = Object.entries(NUMBERS).map(([key, label]) => [label, formatCount(summary[key])]);
    if (summary.backup) figures.push(["Last backup", backupAge(summary.backup)]);
    fill(
      numbers,
      figures.map(([label, figure]) => h("div", null, h("dt", null, label), h("dd", null, figure))),
    );
    const trouble = summary.backup ? backupWarning(summary.backup) : "";
    if (warning.textContent !== trouble) warning.textContent = trouble; // or it would be read out at each refresh
    return summary.reports;
  }

  /** @type {Act} */
  async function act(path, body, done) {
    await api("POST", `/admin/${path}`, body);
    toast(done);
    // Drawn afresh, the page says why it cannot be read, which may be that they have just stepped down.
    await load().catch(() => element.isConnected && navigate(currentPath() + location.search));
  }

  const tabs = Object.entries(TABS).map(([path, [title]]) =>
    h("a", { href: path ? `/admin/${path}` : "/admin", "aria-current": path === tab ? "page" : null }, title),
  );
  const element = h(
    "div",
    { class: "page stack admin" },
    h("header", { class: "admin-head felt on-felt" }, h("h1", null, "Moderation"), numbers),
    warning,
    h("nav", { class: "admin-tabs", "aria-label": "Moderation" }, tabs),
    section.element,
    news,
    !me.hasRecoveryCode && recoveryAdvice(),
  );
  try {
    await load();
  } catch (error) {
    if (codeOf(error) !== "not_found") throw error;
    const search = h("a", { class: "button primary", href: "/admin/players" }, "Search for a player");
    return notice("people", "No such player", "They may have deleted their profile.", search);
  }
  // The next round tries again, and an action says what is wrong.
  const poll = () => refresh().catch(() => {});
  const timer = setInterval(poll, REFRESH_MS);
  document.addEventListener("visibilitychange", poll);
  return {
    element,
    destroy() {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", poll);
    },
  };
}

function recoveryAdvice() {
  const getCode = () => openRecovery(() => element.remove());
  /** @type {HTMLElement} */
  const element = h(
    "div",
    { class: "banner" },
    h("p", null, "Only this browser’s cookie makes you a moderator. A recovery code signs you in anywhere."),
    button("small", getCode, "Get a code"),
  );
  return element;
}

function refusal() {
  setTitle("For moderators only");
  return notice(
    "lock",
    "For moderators only",
    "This browser is not signed in as one of this site’s moderators. A moderator can make you one, and whoever runs the site can make a link with “impatience admin link”.",
  );
}
