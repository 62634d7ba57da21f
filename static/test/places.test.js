import assert from "node:assert/strict";
import { test } from "node:test";
import { placed, podiumSteps } from "../web/js/results/places.js";

test("runs are placed by cards left, then by time, and equals share a place", () => {
  const runs = [
    { name: "stuck", bestLeft: 8, timeMs: null },
    { name: "ghost", bestLeft: 0, timeMs: 50 },
    { name: "level", bestLeft: 0, timeMs: 50 },
    { name: "fast", bestLeft: 0, timeMs: 40 },
  ];
  assert.deepEqual(
    placed(runs).map(({ place, name }) => `${place} ${name}`),
    ["1 fast", "2 ghost", "2 level", "4 stuck"],
  );
});

test("the podium has everyone in the first three places", () => {
  const steps = (...places) => podiumSteps(places.map((place) => ({ place }))).map(({ length }) => length);
  assert.deepEqual(steps(1, 2, 3, 3, 5), [1, 1, 2]);
  assert.deepEqual(steps(1, 2, 2, 2, 5), [1, 3]);
  assert.deepEqual(steps(1, 1, 1, 1), [4]);
});
