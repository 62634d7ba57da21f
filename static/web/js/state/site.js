// What the server says about this site. The rest of the client deals in site paths, such as "/daily", and this module
// converts them for a site that is under a path of its host.

const told = globalThis.document?.documentElement?.dataset ?? {};

/** Such as "/cards", or "" for a site that has its host to itself. */
export const ROOT = told.root ?? "";

export const SITE_NAME = told.name ?? "Impatience";

/** Whether there is a page at /about. */
export const HAS_ABOUT = "about" in told;

/** Whether new players need a join code. */
export const IS_PRIVATE = "private" in told;

/**
 * Turns a site path into what the browser needs. Any other address stays as it is.
 * @param {string} path
 */
export const withRoot = (path) => (path.startsWith("/") ? ROOT + path : path);

/**
 * A link to send to someone.
 * @param {string} path
 */
export const fullURL = (path) => location.origin + withRoot(path);

/**
 * The site path of a link, or "" if it leads out of the site.
 * @param {{ origin: string, pathname: string }} link
 */
export function pathOf({ origin, pathname }) {
  const inside = origin === location.origin && `${pathname}/`.startsWith(`${ROOT}/`);
  return inside ? pathname.slice(ROOT.length) || "/" : "";
}

/** The site path of this page. A node that is opened directly also serves its pages without the root. */
export const currentPath = () => pathOf(location) || location.pathname;

/**
 * Sites on one host share their storage, so each has keys of its own.
 * @param {string} name
 */
export const storageKey = (name) => `impatience${ROOT}.${name}`;
