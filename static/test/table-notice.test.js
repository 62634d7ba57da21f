import assert from "node:assert/strict";
import { test } from "node:test";
import { mismatchOf, noticeOf } from "../web/js/table/notice.js";
import { piles, remove, startRun } from "./table-fixture.js";

test("a wrong pair gets the first card's advice, and blames suits only when they are the reason", () => {
  const rules = {
    matches: piles("QH KS | AS TD"),
    advice: { K: "Kings like Queens.", T: "Tens like Aces." },
  };
  assert.equal(mismatchOf(["TD", "QH"], rules).text, "10 and Queen are not a pair. Tens like Aces.");
  assert.equal(mismatchOf(["KH", "QH"], rules).text, "Not in these suits. Kings like Queens.");
});

test("a freeze counts down beside the mistake, which stays until the next move", () => {
  const { run, clock } = startRun({ frozenUntil: 3500, rescued: { kept: 0, mistake: remove("7H", "7S") } });
  const mistake = "Pairing the marked 7s lost the deal.";
  const said = () => {
    const { tone, title, text } = noticeOf(run, clock.now);
    return [tone, title, text];
  };
  assert.deepEqual(said(), ["frozen", "Frozen 3 s", mistake]);
  clock.now = 3500;
  assert.deepEqual(said(), ["advice", "", mistake]);
  run.play(remove("7H", "7S"));
  assert.equal(said()[0], "rule");
  run.play(remove("AS", "KD"));
  assert.equal(said()[1], "Dead end");
});

test("advice names a draw or a shift, and claims nothing that the solver did not prove", () => {
  const rules = { summary: "", matches: piles("AS KD"), advice: {}, stockRule: "piles", shifts: true };
  const said = (fields) => noticeOf(startRun({ mechanics: rules, ...fields }).run, 0).text;
  assert.equal(said({ hint: { winnable: true, action: "draw" } }), "Deal the next row.");
  const shift = { action: "shift", cards: ["7D"], to: 2 };
  assert.equal(said({ hint: { winnable: true, ...shift } }), "Move the marked 7 to pile 3.");
  assert.match(said({ hint: { winnable: null } }), /could not tell/);
  assert.match(said({ rescued: { kept: 0, mistake: null } }), /was not proved/);
});
