import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, cursorBefore, readQuery, topicOf } from "../web/js/boards/query.js";
import { changesOf, rowsOf } from "../web/js/boards/rows.js";

test("the page before is found from the address alone", () => {
  const before = (cursor) => cursorBefore(cursor, 25);
  assert.deepEqual(["75", "31", "25", "6"].map(before), ["50", "6", "", ""]);
  assert.deepEqual(["", "0", "nonsense"].map(before), [null, null, null]);
});

test("every filter survives the address, and defaults stay out of it", () => {
  for (const address of [
    "/leaderboards/exit/fastest",
    "/leaderboards/exit/fastest?difficulty=hard&period=week&view=rivals&cursor=a%2Bb",
    "/leaderboards/exit/daily?day=2026-02-28&view=around",
    "/leaderboards/exit/rating?view=friends",
    "/leaderboards/exit/deal?dealCode=exit-7K3M9QX2AB4D",
  ]) {
    const { pathname, search } = new URL(address, "http://x");
    assert.equal(addressOf(readQuery("exit", pathname.split("/")[3], search)), address);
  }
});

test("a filter that is senseless, or another board's, is dropped", () => {
  const clean = (board, search) => addressOf(readQuery("exit", board, search));
  assert.equal(clean("fastest", "?difficulty=silly&period=year&view=x"), "/leaderboards/exit/fastest");
  assert.equal(clean("daily", "?day=2026-13-45&period=week"), "/leaderboards/exit/daily");
});

test("a topic pins me, and a later page of around me is an ordinary page", () => {
  const topic = (search, me) => topicOf(readQuery("exit", "rating", search), me, 5).split("?")[1];
  assert.equal(topic("?view=around", "ann"), "around=ann&pin=ann&limit=5");
  assert.equal(topic("?view=around&cursor=9", "ann"), "pin=ann&cursor=9&limit=5");
  assert.equal(topic("?view=rivals&cursor=9", "ann"), "rivalsOf=ann&pin=ann&cursor=9&limit=5");
  assert.equal(topic("?view=rivals", null), "limit=5");
  assert.equal(topic("?view=friends", "ann"), "friends=true&pin=ann&limit=5");
  assert.equal(topic("?view=friends", null), "limit=5");
});

const entry = (rank, id, value = rank, at = 1) => ({ rank, player: { id, name: id }, value, at });
const rows = (...entries) => rowsOf({ entries, pinned: null }, null);

test("my row appears once: in place, or apart on the side where it belongs", () => {
  const entries = [entry(5, "bo"), entry(6, "cy")];
  const keys = (pinned) =>
    rowsOf({ entries, pinned }, "me").map(({ key, apart }) => (apart ? `(${key})` : key));
  assert.deepEqual(keys(entry(40, "me")), ["bo", "cy", "(me)"]);
  assert.deepEqual(keys(entry(1, "me")), ["(me)", "bo", "cy"]);
  assert.deepEqual(keys(entry(6, "cy")), ["bo", "cy"]);
});

test("a new time is news, and being pushed into view is not", () => {
  const before = rows(entry(2, "ann", 20, 5), entry(3, "bo", 30, 6), entry(4, "cy", 40, 7));
  const after = rows(entry(2, "old", 10, 1), entry(3, "cy", 15, 9), entry(4, "ann", 20, 5));
  assert.deepEqual(Object.fromEntries(changesOf(before, after)), {
    cy: { risen: 1, fresh: true },
    ann: { risen: -2, fresh: false },
  });
});
