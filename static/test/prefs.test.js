import assert from "node:assert/strict";
import { test } from "node:test";
import { getPref, onPref, setPref } from "../web/js/state/prefs.js";

function useStorage(storage) {
  Object.defineProperty(globalThis, "localStorage", { value: storage, configurable: true });
}

test("a stored value of the wrong shape gives way to the default", () => {
  const stored = { "impatience.sound": "false", "impatience.game": "{", "impatience.mutedPlayers": "{}" };
  useStorage({ getItem: (key) => stored[key] ?? null });
  assert.deepEqual(["sound", "game", "mutedPlayers"].map(getPref), [false, "fourteen", []]);
});

test("without storage a choice still holds, and is still heard", () => {
  useStorage(undefined);
  const heard = [];
  const stop = onPref("theme", (theme) => heard.push(theme));
  setPref("theme", "dark");
  assert.equal(getPref("theme"), "dark");
  stop();
  setPref("theme", "light");
  assert.deepEqual(heard, ["dark"]);
});
