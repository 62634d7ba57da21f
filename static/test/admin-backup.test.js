import assert from "node:assert/strict";
import { test } from "node:test";
import { backupAge, backupWarning } from "../web/js/admin/backup.js";

const WELL = { last: null, failure: null, overdue: false };

test("a backup's age is in the largest unit that says whether it is a day old", () => {
  const ages = [0, 59, 60, 3599, 3600, 47 * 3600, 48 * 3600].map((ageS) =>
    backupAge({ ...WELL, last: { ageS } }),
  );
  assert.deepEqual(ages, [
    "Just now",
    "Just now",
    "1 min ago",
    "59 min ago",
    "1 h ago",
    "47 h ago",
    "2 days ago",
  ]);
  assert.equal(backupAge(WELL), "None yet");
});

test("a warning gives the cause when there is one", () => {
  assert.equal(backupWarning(WELL), "");
  assert.match(backupWarning({ ...WELL, overdue: true }), /overdue/);
  assert.match(backupWarning({ ...WELL, overdue: true, failure: "no space left" }), /failed.*no space left/);
});
