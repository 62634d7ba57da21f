import assert from "node:assert/strict";
import { test } from "node:test";
import { formatClock, formatLimit, formatTime, ordinal } from "../web/js/format.js";

test("times round down, never into the next minute", () => {
  assert.deepEqual([-5, 59_999, 247_000].map(formatClock), ["0:00", "0:59", "4:07"]);
  assert.deepEqual([59_999, 62_050].map(formatTime), ["0:59.99", "1:02.05"]);
  assert.deepEqual([45, 300, 90].map(formatLimit), ["45 s", "5 min", "1 min 30 s"]);
});

test("ordinals", () => {
  assert.equal(
    [1, 2, 3, 4, 11, 12, 13, 21, 100].map(ordinal).join(" "),
    "1st 2nd 3rd 4th 11th 12th 13th 21st 100th",
  );
});
