import { lazy } from "../app/lazy.js";

/** All that a race can do without. It is kept off the way to the cards. */
export const loadExtras = lazy(() => import("./extras.js"), "pages");
