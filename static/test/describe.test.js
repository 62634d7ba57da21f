import assert from "node:assert/strict";
import { test } from "node:test";
import { raceTerms } from "../web/js/text/describe.js";

const person = { role: "racer", bot: false };
const bot = { role: "racer", bot: true };
const terms = (members, more) =>
  Object.values(
    raceTerms({ phase: "lobby", difficulty: "easy", rated: true, dealCode: null, members, ...more }),
  );

test("the next race is called rated only if it would be", () => {
  assert.deepEqual(terms([person, person]), ["Easy", "Rated"]);
  assert.deepEqual(terms([person, bot, { role: "watcher" }]), ["Easy", "Casual until two people race"]);
  assert.deepEqual(terms([person], { rated: false }), ["Easy", "Casual"]);
  assert.deepEqual(terms([person, person], { dealCode: "exit-7K3M9QX2AB10" }), ["Named deal", "Casual"]);
});

test("a race under way is described as it is, whatever the room's settings", () => {
  const race = { difficulty: null, rated: false, racers: [person, person] };
  assert.deepEqual(terms([person, person], { phase: "racing", race }), ["Ungraded deal", "Casual"]);
});
