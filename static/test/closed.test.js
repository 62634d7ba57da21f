import assert from "node:assert/strict";
import { test } from "node:test";
import { isClosedToOthers } from "../web/js/solo/closed.js";

test("a daily stays closed until the day's last attempt has ended", async () => {
  const closedAt = (time) => isClosedToOthers({ day: "2026-12-25" }, Date.parse(`2026-12-26T${time}Z`));
  assert.equal(await closedAt("00:30:02"), true);
  assert.equal(await closedAt("00:30:03"), false);
});
