import { lazy } from "../app/lazy.js";

/** All that follows a race. It is kept off the way to the cards. */
export const loadResults = lazy(() => import("./results.js"), "pages");
