/** @import { Activity, Seeker } from "../net/types.js" */

import { knownGames, loadGames } from "../net/api.js";
import { live } from "../net/live.js";
import { playNow } from "../start/public.js";
import { getPref } from "../state/prefs.js";
import { currentPath, storageKey, withRoot } from "../state/site.js";
import { playSound } from "../table/sounds.js";
import { findGame } from "../text/describe.js";
import { announce } from "../ui/announce.js";
import { button, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { SeekerNews, strangersAmong } from "./seekers.js";

/** In sessionStorage, so that one tab rings and not all of them. */
const KEY = storageKey("alerts");
/** table/saved-moves.js writes under this at every move, which other tabs hear of. */
const MOVES_KEY = storageKey("moves");
/** Another tab is taken to be racing for this long after a move. */
const RACING_MS = 60_000;
/** An alert that a race put off is tried again this often. */
const RETRY_MS = 2000;

const news = new SeekerNews();
/** @type {(() => void) | undefined} Set while alerts are on. */
let stop;
/** @type {{ seeker: Seeker, close(): void } | undefined} */
let showing;
let movedElsewhereAt = Number.NEGATIVE_INFINITY;

/** Whether this tab has asked to hear when someone wants a race. */
export function alertsWanted() {
  try {
    return Boolean(stop) || sessionStorage.getItem(KEY) !== null;
  } catch {
    return Boolean(stop);
  }
}

/**
 * Turns this tab's alerts on or off. Call it from a press, since it may ask for leave to show notifications.
 * @param {boolean} wanted
 */
export function setAlerts(wanted) {
  try {
    if (wanted) sessionStorage.setItem(KEY, "on");
    else sessionStorage.removeItem(KEY);
  } catch {
    // The choice then lasts until a reload.
  }
  if (wanted && globalThis.Notification?.permission === "default") Notification.requestPermission();
  stop?.();
  stop = wanted ? listen() : undefined;
}

/** Carries on after a reload. */
export function resumeAlerts() {
  if (alertsWanted()) stop ??= listen();
}

function listen() {
  const life = new AbortController();
  /** @type {Seeker[]} */
  let everyone = [];

  function check() {
    const myRoom = /^\/(?:r|watch)\/(\w+)/.exec(currentPath())?.[1];
    const busy = isRacing() || everyone.some(({ playerId }) => playerId === getPref("playingAs")[0]);
    const seekers = busy ? [] : strangersAmong(everyone, myRoom, getPref("blockedPlayers"));
    if (!seekers.some(({ roomCode }) => roomCode === showing?.seeker.roomCode)) showing?.close();
    const seeker = !showing && knownGames.length > 0 && news.next(seekers, Date.now());
    if (seeker) show(seeker);
  }

  const unsubscribe = live.subscribe(
    "activity",
    (/** @type {Activity & { type: "activity" }} */ activity) => {
      everyone = activity.seekers;
      if (knownGames.length > 0) check();
      else loadGames().catch(() => {});
    },
  );
  const timer = setInterval(check, RETRY_MS);
  addEventListener("storage", noteMove, { signal: life.signal });
  return () => {
    life.abort();
    clearInterval(timer);
    unsubscribe();
    showing?.close();
  };
}

/** @param {StorageEvent} event */
function noteMove({ key, newValue }) {
  if (key?.startsWith(`${MOVES_KEY}.`)) movedElsewhereAt = newValue ? Date.now() : Number.NEGATIVE_INFINITY;
}

function isRacing() {
  return document.body.classList.contains("at-table") || Date.now() - movedElsewhereAt < RACING_MS;
}

/**
 * Shows an alert on the page, in the tab's title and, for a hidden tab that may, as a notification.
 * @param {Seeker} seeker
 */
function show(seeker) {
  const { name } = findGame(seeker.game);
  const text = `Someone wants a race of ${name}`;
  const [plainTitle, title] = [document.title, `● ${text}`];
  const notification = document.hidden ? notify(text) : null;

  function close() {
    showing = undefined;
    element.remove();
    notification?.close();
    if (document.title === title) document.title = plainTitle;
  }

  /** @type {HTMLElement} */
  const accept = button("primary", () => playNow(accept, seeker.game), "Race them");
  const element = h(
    "aside",
    { class: "company race-alert on-felt", "aria-label": "Race alert" },
    h("p", null, h("b", null, "Someone wants a race"), h("small", null, name)),
    h("div", { class: "row" }, accept, iconButton("close", "Not now", close)),
  );
  showing = { seeker, close };
  document.body.append(element);
  document.title = title;
  announce(text);
  playSound("thaw");
}

/** @param {string} text */
function notify(text) {
  if (globalThis.Notification?.permission !== "granted") return null;
  try {
    const notification = new Notification(text, { tag: KEY, icon: withRoot("/icon-192.png") });
    notification.onclick = () => focus();
    return notification;
  } catch {
    return null; // Android shows notifications only from a service worker.
  }
}
