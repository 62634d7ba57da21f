import { toggle } from "../controls.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { getPref, setPref } from "../prefs.js";
import { keyLabel, PILE_KEYS } from "./keys.js";

/** @type {[pref: "highlight" | "fourColour" | "sound" | "showKeys", label: string, help: string][]} */
const OPTIONS = [
  ["highlight", "Highlight partners", "Of the card you hold"],
  ["fourColour", "Four-colour deck", "Blue diamonds, green clubs"],
  ["sound", "Sound", "Cards and the race"],
  ["showKeys", "Keyboard shortcuts", "A key for each pile and action"],
];

/** @type {[import("./keys.js").Command, string][]} */
const LEGEND = [
  ["undo", "Take back a pair"],
  ["restart", "Return to the opening"],
  ["hint", "Hint, for a short freeze"],
  ["rescue", "Rescue from a dead end"],
  ["resign", "Resign"],
  ["putDown", "Put a card down"],
  ["read", "Read out the piles"],
  ["mute", "Sound on or off"],
];

/**
 * The rule, the table's options and its keys.
 * @param {{ name: string, summary: string }} game
 */
export function openHelp({ name, summary }) {
  /** @type {(keys: import("../dom.js").Child, meaning: string) => HTMLElement} */
  const entry = (keys, meaning) => h("li", null, h("span", null, keys), meaning);
  /** @param {string | undefined} key */
  const kbd = (key) => h("kbd", null, key);

  const dialog = openDialog(
    name,
    h(
      "p",
      null,
      h("b", null, summary),
      " Only the last card of a pile can be played. Clear all of them to finish.",
    ),
    h(
      "div",
      { class: "table-options" },
      OPTIONS.map(([pref, label, help]) => toggle(label, help, getPref(pref), (on) => setPref(pref, on))),
    ),
    h(
      "ul",
      { class: "key-legend", "aria-label": "Keys" },
      entry([kbd(PILE_KEYS[0]), " to ", kbd(PILE_KEYS.at(-1))], "Pick a pile"),
      LEGEND.map(([command, meaning]) => entry(kbd(keyLabel(command)), meaning)),
    ),
  );
  dialog.classList.add("table-help");
}
