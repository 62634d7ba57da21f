import { getPref, setPref } from "../state/prefs.js";
import { toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { keyLegend } from "./key-legend.js";

/** @type {[pref: "highlight" | "fourColour" | "sound" | "showKeys", label: string, help: string][]} */
const OPTIONS = [
  ["highlight", "Highlight partners", "Of the card you hold"],
  ["fourColour", "Four-colour deck", "Blue diamonds, green clubs"],
  ["sound", "Sound", "Cards and the race"],
  ["showKeys", "Keyboard shortcuts", "A key for each pile and action"],
];

/**
 * The rule, the table's options and its keys.
 * @param {{ name: string, summary: string }} game
 * @param {{ help?: string, keys?: number, draws?: boolean }} table
 */
export function openHelp(
  { name, summary },
  { help = "Only the last card of a pile can be played.", ...table },
) {
  const dialog = openDialog(
    name,
    h("p", null, h("b", null, summary), ` ${help} Clear every card to finish.`),
    h(
      "div",
      { class: "table-options" },
      OPTIONS.map(([pref, label, help]) => toggle(label, help, getPref(pref), (on) => setPref(pref, on))),
    ),
    keyLegend(table),
  );
  dialog.classList.add("table-help");
}
