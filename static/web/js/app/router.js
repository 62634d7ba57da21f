/** @import { View } from "../net/types.js" */
import { codeOf } from "../net/api.js";
import { currentPath, pathOf, SITE_NAME } from "../state/site.js";
import { closeDialogs } from "../ui/dialog.js";
import { failedPage, loading, notice } from "../ui/notice.js";
import { pushAddress, replaceAddress, restoreScroll, suspendScroll, trackScroll } from "./history.js";
import { markCurrentLink } from "./nav.js";

const RETRY_MS = 4000;

/**
 * @typedef {object} Route
 * @property {RegExp} path Its groups are passed to the page.
 * @property {() => Promise<{ createPage(...groups: string[]): Promise<View> }>} load
 */

/** @typedef {(path: string) => Promise<View | null>} Guard Returns what to show in place of a page, if anything. */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @type {Route[]} */
let routes = [];
/** @type {Guard | undefined} */
let guard;
/** @type {View | undefined} */
let view;
/** Counts navigations, so that a slow page can tell that it has been overtaken. */
let visit = 0;

/**
 * @param {Route[]} table
 * @param {Guard} [beforeEachPage]
 */
export function startRouter(table, beforeEachPage) {
  routes = table;
  guard = beforeEachPage;
  trackScroll();
  addEventListener("popstate", () => render());
  document.addEventListener("click", followLink);
  render();
}

/**
 * @param {string} path
 * @param {{ replace?: boolean }} [options]
 */
export function navigate(path, { replace = path === currentPath() } = {}) {
  if (replace) replaceAddress(path);
  else pushAddress(path);
  render();
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · ${SITE_NAME}`;
}

/** Puts a keyboard or a screen reader at the top of what has just been drawn. */
export function focusHeading() {
  scrollTo(0, 0);
  const heading = main.querySelector("h1");
  if (heading) heading.tabIndex = -1;
  (heading ?? main).focus({ preventScroll: true });
}

/** @param {string} [failedWith] The code of the error on screen, if this is a retry. */
async function render(failedWith = "") {
  const mine = ++visit;
  if (!failedWith) {
    suspendScroll();
    closeDialogs();
    markCurrentLink();
    show(loading("Shuffling…"));
  }
  let page;
  try {
    page = await createPage(currentPath());
  } catch (error) {
    if (mine !== visit) return;
    if (codeOf(error)) setTimeout(() => mine === visit && render(codeOf(error)), RETRY_MS);
    else reportError(error);
    if (failedWith && failedWith === codeOf(error)) return;
    setTitle("Cannot load");
    page = failedPage(error, codeOf(error) ? "This page keeps trying." : "");
  }
  if (mine !== visit) {
    page.destroy();
    return;
  }
  show(page);
  if (mine > 1) focusHeading();
  restoreScroll(main);
}

/** @param {string} pathname */
async function createPage(pathname) {
  const substitute = await guard?.(pathname);
  if (substitute) return substitute;
  for (const { path, load } of routes) {
    const match = path.exec(pathname);
    if (match) return (await load()).createPage(...match.slice(1));
  }
  setTitle("Page not found");
  return notice("help", "Not in this deck", "There is no page at this address.");
}

/** @param {View} next */
function show(next) {
  view?.destroy();
  view = next;
  main.replaceChildren(next.element);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || link.target || modified || event.defaultPrevented) return;
  if (!routes.some(({ path }) => path.test(pathOf(link)))) return;
  event.preventDefault();
  navigate(pathOf(link) + link.search);
}
