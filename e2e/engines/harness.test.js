import assert from "node:assert/strict";
import { DESKTOP, ENGINES } from "../support/browser.js";
import { shown } from "../support/expect.js";
import { scenario } from "../support/scenario.js";
import { eventually } from "../support/wait.js";

// Every other test relies on these being noticed, and would pass just the same if they were not.
for (const engine of ENGINES) {
  scenario(`the harness notices every kind of error in ${engine}`, async (world) => {
    const me = await world.stranger(await world.node(), { ...DESKTOP, engine });
    await me.open("/");
    await shown(me.button("Play now"));
    world.assertNoErrors();

    for (const [provoke, report] of [
      [() => console.error("logged on purpose"), /logged on purpose/],
      [() => void setTimeout(() => JSON.parse("{")), /JSON/],
      [() => void Promise.reject(new Error("rejected on purpose")), /rejected on purpose/],
      [() => void fetch("/api/v1/missing"), /status of 404/],
      [() => document.body.setAttribute("style", "color: red"), /CSP violation|Content.Security.Policy/],
    ]) {
      await me.page.evaluate(provoke);
      await eventually(() => assert.match(me.unexpectedErrors.join("\n"), report));
      assert.throws(() => world.assertNoErrors());
      me.expectErrors(report);
    }
  });
}
