import assert from "node:assert/strict";
import { test } from "node:test";
import { isDue, noteStake, putOff, stakeOf } from "../web/js/account/reminder.js";

const DAY = 86_400_000;

test("a friend, a settled rating or ten games are something to lose", () => {
  const game = (played, rating = null) => ({ played, rating });
  assert.equal(stakeOf([game(5, { provisional: true }), game(4)], 0), "");
  assert.equal(stakeOf([game(5), game(5)], 0), "record");
  assert.equal(stakeOf([game(9, { provisional: false })], 0), "rating");
  assert.equal(stakeOf([], 1), "friends");
});

test("the prompt is put off for a week, then a month, then for good", () => {
  assert.equal(isDue("ann", 0), false);
  noteStake("ann", "friends");
  assert.equal(isDue("ann", 0), true);
  putOff("ann", 0);
  assert.deepEqual([isDue("ann", 7 * DAY - 1), isDue("ann", 7 * DAY)], [false, true]);
  putOff("ann", 10 * DAY);
  assert.deepEqual([isDue("ann", 40 * DAY - 1), isDue("ann", 40 * DAY)], [false, true]);
  putOff("ann", 40 * DAY);
  assert.equal(isDue("ann", 4000 * DAY), false);
});

test("another player on the same browser starts afresh", () => {
  noteStake("bo", "record");
  assert.equal(isDue("cy", 0), false);
  putOff("bo", 0);
  noteStake("cy", "record");
  assert.equal(isDue("cy", 0), true);
});
