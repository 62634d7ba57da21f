// Assertions that wait for the page to agree.
import assert from "node:assert/strict";
import { eventually } from "./wait.js";

export const shown = (locator) => locator.waitFor({ state: "visible" });

export const hidden = (locator) => locator.waitFor({ state: "hidden" });

/** Waits until `read()` deeply equals `expected`. */
export const becomes = (read, expected) => eventually(async () => assert.deepEqual(await read(), expected));

/** Waits until the one element of `locator` has text that matches `pattern`. */
export const says = (locator, pattern) =>
  eventually(async () => assert.match(await locator.innerText(), pattern));
