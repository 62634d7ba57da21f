import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { closeBrowser } from "./browser.js";
import { World } from "./world.js";

// Each wait has its own limit; this one only stops a hang from holding the whole run.
const TIMEOUT_MS = 600_000;

after(closeBrowser);

/**
 * Declares a test with a World of its own. It also fails on any console error, page error or CSP violation
 * that it did not expect, and a failure leaves screenshots and logs in e2e/screenshots/.
 */
export function scenario(name, body) {
  test(name, { timeout: TIMEOUT_MS }, async (t) => {
    const world = new World();
    t.after(() => world.close());
    try {
      await body(world, t);
      world.assertNoErrors();
    } catch (error) {
      const slug = name.toLowerCase().replace(/[^a-z\d]+/g, "-");
      const folder = fileURLToPath(new URL(`../screenshots/${slug}`, import.meta.url));
      await world.keepEvidence(folder);
      t.diagnostic(`Screenshots and logs are in ${folder}`);
      throw error;
    }
  });
}
