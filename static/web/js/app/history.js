// What a page keeps in its entry of the browser's history, for Back, Forward and reload to bring back.

import { currentPath, withRoot } from "../state/site.js";

/** Browsers limit how often an entry may be rewritten. */
const SAVE_AFTER_MS = 500;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let saving;
/** From leaving one page until the next is in position, the window's scrolling is not the visitor's. */
let arriving = false;
let restoring = new AbortController();
/** How many of this site's entries come before the current one, which is how Back is told from Forward. */
let depth = history.state?.depth ?? 0;
let back = false;

addEventListener("popstate", () => {
  const reached = history.state?.depth ?? 0;
  back = reached < depth;
  depth = reached;
});

/** Whether the address last changed by the browser's Back. */
export function wentBack() {
  return back;
}

/** The site path of the entry before the current one, if this site added it. */
export function previousPath() {
  return history.state?.from;
}

/** A page is drawn after the browser would restore its scroll position, so this module does it instead. */
export function trackScroll() {
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => {
    clearTimeout(saving);
    saving = setTimeout(saveScroll, SAVE_AFTER_MS);
  });
}

/** @param {Record<string, number | string[]>} fields Read them back from `history.state`. */
export function remember(fields) {
  history.replaceState({ ...history.state, ...fields }, "");
}

/**
 * Adds an entry without drawing its page.
 * @param {string} address A site path, with any query.
 */
export function pushAddress(address) {
  saveScroll();
  back = false;
  depth++;
  history.pushState({ depth, from: currentPath() }, "", withRoot(address));
}

/**
 * Makes the current entry another, without drawing its page.
 * @param {string} address A site path, with any query.
 */
export function replaceAddress(address) {
  back = false;
  history.replaceState({ depth, from: history.state?.from }, "", withRoot(address));
}

/** Call it before taking a page away, which scrolls the window without anyone having asked. */
export function suspendScroll() {
  restoring.abort();
  arriving = true;
}

/**
 * Scrolls to where this entry was left. Rows that arrive late make a page taller, so it tries again each time the
 * page grows, until it is there or the visitor takes over.
 * @param {HTMLElement} page
 */
export function restoreScroll(page) {
  const top = history.state?.scrollY;
  const growth = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= top - 1) finish();
  });
  const finish = () => {
    restoring.abort();
    arriving = false;
  };
  if (!top) return finish();

  restoring.abort();
  restoring = new AbortController();
  const { signal } = restoring;
  signal.addEventListener("abort", () => growth.disconnect());
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, finish, { signal });
  growth.observe(page);
}

function saveScroll() {
  clearTimeout(saving);
  if (!arriving) remember({ scrollY });
}
