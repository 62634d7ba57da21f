/** @import { Placing } from "../watch/standings.js" */
import { pop } from "../cards/motion.js";
import { getPref, setPref } from "../state/prefs.js";
import { ordinal } from "../text/format.js";
import { countOf, unitOf } from "../text/tally.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { createFigure } from "../watch/race-clock.js";

/** From this many pairs or cards on, the count is picked out. */
const LAST_FEW = 5;

/** @type {Record<string, [name: string, terms: string]>} What stands in for a place with nobody to race. */
const ALONE = {
  solo: ["Solo", "no limit"],
  daily: ["Daily", "one try"],
  cup: ["Cup", "one try"],
  practice: ["Practice", "unranked"],
};

/**
 * The top of the table: the way home, place, clock, what is left, the host's tools, mute and help.
 * @param {{ game: string, mode: string, title: HTMLElement, clock: HTMLElement, hostTools: HTMLElement | null, onHelp: () => void }} parts
 */
export function createBar({ game, mode, title, clock, hostTools, onHelp }) {
  const place = createFigure();
  const tally = createFigure();
  place.element.classList.toggle("long", mode in ALONE);
  const square = { type: "button", class: "button quiet square" };
  const mute = h(
    "button",
    { ...square, "aria-label": "Mute", onclick: () => setPref("sound", !getPref("sound")) },
    icon("sound"),
    icon("mute"),
  );
  mute.classList.add("mute");
  const help = h("button", { ...square, "aria-label": "Rules and options", onclick: onHelp }, icon("help"));
  const home = h("a", { href: "/", class: square.class, "aria-label": "Home" }, icon("back"));

  return {
    element: h(
      "div",
      { class: "table-bar" },
      h("div", { class: "table-title" }, home, title),
      h("div", { class: "figures" }, place.element, clock, tally.element),
      h("div", { class: "table-tools" }, hostTools, mute, help),
    ),

    /**
     * @param {Placing} mine
     * @param {Placing[]} placings
     * @param {boolean} counted false while the size of the opening is unknown
     */
    render(mine, placings, counted) {
      const left = countOf(game, mine.left);
      const last = left <= LAST_FEW;
      if (last && tally.value.textContent !== String(left)) pop(tally.value);
      tally.set(counted ? String(left) : "–", `${unitOf(game)}${left === 1 ? "" : "s"} left`);
      tally.element.classList.toggle("brass", last);

      const level = placings.length > 1 && placings.at(-1)?.place === 1;
      if (placings.length === 1) place.set(...(ALONE[mode] ?? ["Solo", "no rivals"]));
      else if (level) place.set("Tied", `${placings.length} racers`);
      else place.set(ordinal(mine.place), `of ${placings.length}`);
      place.element.classList.toggle("brass", placings.length > 1 && !level && mine.place === 1);
      mute.setAttribute("aria-pressed", String(!getPref("sound")));
    },

    markOvertake: () => pop(place.value),
  };
}
