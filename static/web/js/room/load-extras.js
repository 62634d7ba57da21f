import { lazy } from "../app/lazy.js";
import { explain } from "../net/api.js";
import { toast } from "../ui/toast.js";

/** All that a race can do without. It is kept off the way to the cards. */
export const loadExtras = lazy(() => import("./extras.js"), "podium", "pages");

/** The same in a cup, whose table has styles of its own. */
export const loadCupExtras = lazy(loadExtras, "cups");

/**
 * Makes the handler of a button whose dialog is among the extras. A press made while they load opens only one.
 * @param {(extras: Awaited<ReturnType<typeof loadExtras>>) => void} open
 */
export function opening(open) {
  return () =>
    loadExtras().then(
      (extras) => document.querySelector("dialog[open]") || open(extras),
      (error) => toast(explain(error)),
    );
}
