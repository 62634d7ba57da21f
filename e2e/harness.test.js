import assert from "node:assert/strict";
import { shown } from "./support/expect.js";
import { scenario } from "./support/scenario.js";
import { eventually } from "./support/wait.js";

// Every other test relies on these being noticed, and would pass just the same if they were not.
scenario("the harness notices console errors, page errors and CSP violations", async (world) => {
  const me = await world.stranger(await world.node());
  await me.open("/");
  await shown(me.button("Play now"));
  world.assertNoErrors();

  for (const [provoke, report] of [
    [() => console.error("logged on purpose"), /logged on purpose/],
    [() => reportError(new Error("thrown on purpose")), /thrown on purpose/],
    [() => document.body.setAttribute("style", "color: red"), /CSP violation|Content Security Policy/],
  ]) {
    await me.page.evaluate(provoke);
    await eventually(() => assert.match(me.unexpectedErrors.join("\n"), report));
    assert.throws(() => world.assertNoErrors());
    me.expectErrors(report);
  }
});
