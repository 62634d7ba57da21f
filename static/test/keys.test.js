import assert from "node:assert/strict";
import { test } from "node:test";
import { intentOf } from "../web/js/table/keys.js";
import { shortcutKey } from "../web/js/ui/keyboard.js";

for (const [name, event, intent] of [
  ["the number row picks piles", { key: "0", code: "Digit0" }, 9],
  ["it does so on AZERTY too", { key: "é", code: "Digit2" }, 1],
  ["and on the keypad", { key: "3", code: "Numpad3" }, 2],
  ["but not with Num Lock off", { key: "PageDown", code: "Numpad3" }, undefined],
  [
    "a German question mark is help, though it shares a pile's key",
    { key: "?", code: "Minus", shiftKey: true },
    "help",
  ],
  ["a stray R does not restart", { key: "r", code: "KeyR" }, undefined],
  ["nor does one under Caps Lock", { key: "R", code: "KeyR" }, undefined],
  ["Shift+R does", { key: "R", code: "KeyR", shiftKey: true }, "restart"],
  ["Ctrl+Z is undo", { key: "z", code: "KeyZ", ctrlKey: true }, "undo"],
  ["so is that key on a Russian layout", { key: "я", code: "KeyZ" }, "undo"],
  ["with Ctrl too", { key: "я", code: "KeyZ", ctrlKey: true }, "undo"],
  [
    "Shift+R restarts in Arabic, where it types a vowel sign",
    { key: "\u064c", code: "KeyR", shiftKey: true },
    "restart",
  ],
  ["an Arabic question mark is help", { key: "؟", code: "Slash", shiftKey: true }, "help"],
  ["a German Z is undo wherever it lies", { key: "z", code: "KeyY" }, "undo"],
  ["and the Y in its place is not", { key: "y", code: "KeyZ" }, undefined],
  ["nor is an accented Latin letter there", { key: "à", code: "KeyZ" }, undefined],
  ["the browser keeps its own shortcuts", { key: "1", code: "Digit1", metaKey: true }, undefined],
  ["a key held down counts once", { key: "z", code: "KeyZ", repeat: true }, undefined],
]) {
  test(name, () => assert.equal(intentOf(event), intent));
}

test("the review's brackets are found under Russian letters", () => {
  assert.equal(shortcutKey({ key: "х", code: "BracketLeft" }), "[");
  assert.equal(shortcutKey({ key: "ъ", code: "BracketRight" }), "]");
});
