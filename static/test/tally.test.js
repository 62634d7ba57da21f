import assert from "node:assert/strict";
import { test } from "node:test";
import { amountOf } from "../web/js/text/tally.js";
import "./games-fixture.js";

test("a game is counted in pairs only if its cards always leave in twos", () => {
  const amounts = [amountOf("exit", 2), amountOf("pyramid", 1), amountOf("unheard-of", 6)];
  assert.deepEqual(amounts, ["1 pair", "1 card", "6 cards"]);
});
