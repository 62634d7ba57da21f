import assert from "node:assert/strict";
import { test } from "node:test";
import { formatClock, formatGap, formatLimit, formatTime, ordinal } from "../web/js/text/format.js";

test("times round down, never into the next minute", () => {
  assert.deepEqual([-5, 59_999, 247_000].map(formatClock), ["0:00", "0:59", "4:07"]);
  assert.deepEqual([59_999, 62_050].map(formatTime), ["0:59.99", "1:02.05"]);
  assert.deepEqual([45, 300, 90].map(formatLimit), ["45 s", "5 min", "1 min 30 s"]);
});

test("a game left for hours or days is not told in minutes", () => {
  const times = [3_599_999, 3_600_000, 3_847_120, 86_399_999, 183_600_000];
  assert.deepEqual(times.map(formatTime), ["59:59.99", "1:00:00", "1:04:07", "23:59:59", "2d 3h"]);
  assert.deepEqual([1500, 62_050, 183_600_000].map(formatGap), ["1.50 s", "1:02.05", "2d 3h"]);
});

test("ordinals", () => {
  assert.equal(
    [1, 2, 3, 4, 11, 12, 13, 21, 100].map(ordinal).join(" "),
    "1st 2nd 3rd 4th 11th 12th 13th 21st 100th",
  );
});
