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

const tagged = (...names) => {
  const company = names.map((name, i) => ({ playerId: `player-${i}`, name }));
  return company.map((person) => displayName(person, company) !== person.name);
};

for (const [why, first, second] of [
  ["a zero-width space", "Ann", "An\u200bn"],
  ["a soft hyphen", "Ann", "A\u00adnn"],
  ["a variation selector", "Ann", "Ann\ufe0f"],
  ["another kind of space", "Calm Otter", "Calm\u00a0 Otter"],
  ["a Cyrillic letter", "Ann", "\u0410nn"],
  ["a Greek letter", "Bo", "B\u03bf"],
  ["a Cyrillic letter under an accent", "Zoë", "Zo\u0451"],
  ["a stylised alphabet", "Ann", "𝖠𝗇𝗇"],
  ["a capital I for an l", "Alf", "AIf"],
  ["a zero for an O", "Otto", "0tto"],
  ["case, in Russian", "Анна", "АННА"],
  ["a copy of a tag", "Ann", "Ann #X7K"],
]) {
  test(`names that differ by ${why} are told apart`, () =>
    assert.deepEqual(tagged(first, second), [true, true]));
}

test("names that look different are left alone, in any script", () => {
  assert.ok(!tagged("Ann", "Anna", "Zoe", "Zoë", "Инна", "Нина", "कमल", "कमला", "👩", "👨").includes(true));
});

test("eight people get eight colours, and an arrival changes nobody's", () => {
  const company = Array.from({ length: 100 }, (_, i) => ({ playerId: `player-${i * 8}` }));
  const colours = (count) =>
    company.slice(0, count).map(({ playerId }) => racerColour(playerId, company.slice(0, count)));
  assert.equal(new Set(colours(8)).size, 8);
  assert.deepEqual(colours(100).slice(0, 5), colours(5));
});
