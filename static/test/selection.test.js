import assert from "node:assert/strict";
import { test } from "node:test";
import { partnersOf, pick } from "../web/js/table/selection.js";
import { piles } from "./table-fixture.js";

const MATCHES = piles("AS TD | AS TH | KC | JD QD KD");

for (const [name, held, card, outcome, stillHeld] of [
  ["a first card is held", [], "AS", "held", ["AS"]],
  ["so is one with no partner", [], "5C", "held", ["5C"]],
  ["picking it again puts it down", ["AS"], "AS", "released", []],
  ["its partner completes the match", ["TD"], "AS", "match", []],
  ["a wrong second card is held instead", ["TD"], "TH", "mismatch", ["TH"]],
  ["a match of one needs no second pick", [], "KC", "match", []],
  ["and leaves whatever is in hand", ["AS"], "KC", "match", []],
  ["two of a match of three are both held", ["KD"], "JD", "held", ["KD", "JD"]],
]) {
  test(name, () => {
    const picked = pick(held, card, MATCHES);
    assert.deepEqual([picked.outcome, picked.held], [outcome, stillHeld]);
  });
}

test("partners share a match with every card held", () => {
  assert.deepEqual(partnersOf(["AS"], MATCHES), ["TD", "TH"]);
  assert.deepEqual(partnersOf(["JD", "KD"], MATCHES), ["QD"]);
  assert.deepEqual(partnersOf([], MATCHES), []);
});
