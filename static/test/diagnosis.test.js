import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError } from "../web/js/net/api.js";
import { Diagnosis } from "../web/js/net/diagnosis.js";

/** The causes named as a socket fails once for each answer that HTTP gives. */
async function diagnose(closeCode, ...answers) {
  const causes = [];
  const diagnosis = new Diagnosis(async () => {
    if (answers[causes.length] !== "ok") throw new ApiError(answers[causes.length], "");
  });
  while (causes.length < answers.length)
    causes.push(await diagnosis.examine({ failures: causes.length + 1, closeCode }));
  return causes;
}

test("a proxy is blamed only when HTTP keeps working while sockets fail", async () => {
  assert.deepEqual(await diagnose(1006, "ok", "ok", "ok"), [null, null, "blocked"]);
  assert.deepEqual(await diagnose(1006, "ok", "offline", "ok", "ok"), [null, "away", null, null]);
  assert.deepEqual(await diagnose(4003, "ok", "ok", "ok"), [null, null, null]);
});

test("the server's own reasons are passed on", async () => {
  assert.deepEqual(await diagnose(1006, "unavailable", "not_found"), ["store", "gone"]);
  assert.deepEqual(await diagnose(4004, "ok"), ["crowded"]);
});
