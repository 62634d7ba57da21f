import { h } from "../ui/dom.js";
import { keyLabel, PILE_KEYS } from "./keys.js";

/** @type {[import("./keys.js").Command, string][]} */
const LEGEND = [
  ["undo", "Take back a play"],
  ["restart", "Return to the opening"],
  ["hint", "Hint, for a short freeze"],
  ["rescue", "Rescue from a dead end"],
  ["resign", "Resign"],
  ["putDown", "Put a card down"],
  ["read", "Read out the piles"],
  ["mute", "Sound on or off"],
];

/**
 * The table's keys, and what each does.
 * @param {{ keys?: number, draws?: boolean }} [table] how many keys its places take, and whether it has a draw
 */
export function keyLegend({ keys = PILE_KEYS.length, draws = false } = {}) {
  /** @type {(keys: import("../ui/dom.js").Child, meaning: string) => HTMLElement} */
  const entry = (keys, meaning) => h("li", null, h("span", null, keys), meaning);
  /** @param {string | undefined} key */
  const kbd = (key) => h("kbd", null, key);

  return h(
    "ul",
    { class: "key-legend", "aria-label": "Keys" },
    entry([kbd(PILE_KEYS[0]), " to ", kbd(PILE_KEYS[keys - 1])], "Pick a pile"),
    draws && entry([kbd("Space"), " ", kbd(keyLabel("draw"))], "Draw from the stock"),
    LEGEND.map(([command, meaning]) => entry(kbd(keyLabel(command)), meaning)),
  );
}
