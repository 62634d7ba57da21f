import assert from "node:assert/strict";
import { test } from "node:test";
import { ServerClock } from "../web/js/net/clock.js";

function setUp(t) {
  const time = { local: 0, offset: 5_000_000 };
  t.mock.method(performance, "now", () => time.local);
  const clock = new ServerClock();
  return {
    time,
    clock,
    error: () => clock.now() - (time.local + time.offset),
    roundTrip(out, back) {
      const sentAt = time.local;
      time.local += out + back;
      clock.sample(sentAt, sentAt + out + time.offset);
    },
  };
}

test("the quickest round trip sets the clock, whatever the wall clock says", (t) => {
  const { roundTrip, error } = setUp(t);
  roundTrip(900, 100);
  assert.equal(error(), 400);
  roundTrip(20, 20);
  roundTrip(50, 1500);
  assert.equal(error(), 0);
});

test("one slow round trip after a sleep outweighs the quick ones before it", (t) => {
  const { roundTrip, error, time } = setUp(t);
  roundTrip(5, 5);
  time.offset += 600_000;
  roundTrip(100, 100);
  assert.equal(error(), 0);
});

test("a one-way message starts the clock and reveals a sleep, but a late one does not set it back", (t) => {
  const { roundTrip, error, time, clock } = setUp(t);
  clock.observe(time.offset - 80);
  assert.equal(error(), -80);
  roundTrip(10, 10);
  clock.observe(time.local + time.offset - 3000);
  assert.equal(error(), 0);
  time.offset += 600_000;
  clock.observe(time.local + time.offset);
  assert.equal(error(), 0);
});
