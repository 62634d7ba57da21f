import assert from "node:assert/strict";
import { test } from "node:test";
import { displayName, racerColour } from "../web/js/ui/people.js";

test("two Anns are told apart, and nobody else is tagged", () => {
  const company = [
    { playerId: "a", name: "Ann" },
    { playerId: "b", name: "ann" },
    { playerId: "c", name: "Bo" },
  ];
  const [first, second, third] = company.map((person) => displayName(person, company));
  assert.match(first, /^Ann #\w{3}$/);
  assert.notEqual(first.toLowerCase(), second.toLowerCase());
  assert.equal(third, "Bo");
});

test("eight people get eight colours, and an arrival changes nobody's", () => {
  const company = Array.from({ length: 100 }, (_, i) => ({ playerId: `player-${i * 8}` }));
  const colours = (count) =>
    company.slice(0, count).map(({ playerId }) => racerColour(playerId, company.slice(0, count)));
  assert.equal(new Set(colours(8)).size, 8);
  assert.deepEqual(colours(100).slice(0, 5), colours(5));
});
