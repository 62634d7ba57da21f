/** @import { Placing } from "./standings.js" */
import { animate } from "../cards/motion.js";
import { h } from "../ui/dom.js";
import { createRacerTag } from "./racer-tag.js";
import { DECK_SIZE, inView } from "./standings.js";

/** A little longer than the stylesheet takes to slide a lane to its new row. */
const PASSING_MS = 700;

/** How many letters of my name a phone has room for, with its "you". */
const MY_LETTERS = 10;

/**
 * The race track, leader on top. Its stylesheet says in `--most-lanes` how many lanes there is room for, and in
 * `--most-letters` how long a name can be beside a rail.
 * @param {string} game
 * @param {string | null} [me] whose lane is always shown
 */
export function createTrack(game, me) {
  const element = h("ol", { class: "track", "aria-label": "Race track" });
  /** @type {Map<string, ReturnType<typeof createLane>>} */
  const lanes = new Map();

  return {
    element,

    /**
     * @param {Placing[]} placings
     * @param {number} now
     */
    update(placings, now) {
      const style = getComputedStyle(element);
      const room = Number(style.getPropertyValue("--most-lanes")) || 8;
      const letters = Number(style.getPropertyValue("--most-letters") || Infinity);
      const shown = inView(placings, room, me ?? undefined);
      element.style.setProperty("--lanes", String(shown.length));
      element.style.setProperty("--digits", String(String(placings.length).length));
      element.style.setProperty("--letters", String(Math.max(...placings.map(({ name }) => name.length))));
      // Judged on the whole field, so that the layout does not change as lanes come and go.
      const long = placings.some(({ playerId, name }) => playerId !== me && name.length > letters);
      element.classList.toggle("long-names", long);

      for (const [playerId, lane] of lanes) {
        if (shown.some((placing) => placing.playerId === playerId)) continue;
        lane.element.remove();
        lanes.delete(playerId);
      }
      shown.forEach((placing, row) => {
        const lane = lanes.get(placing.playerId) ?? createLane(placing, placing.playerId === me, game);
        lanes.set(placing.playerId, lane);
        lane.update(placing, row, now);
        const skipped = row > 0 && placings.indexOf(placing) > placings.indexOf(shown[row - 1]) + 1;
        lane.element.classList.toggle("after-gap", skipped);
        if (!lane.element.parentNode) element.append(lane.element);
      });
    },

    /** @param {string} playerId */
    flash(playerId) {
      const lane = lanes.get(playerId)?.element;
      if (lane) animate(lane, [{ boxShadow: "inset 0 0 0 4em rgb(226 182 79 / 0.35)", offset: 0 }], 1400);
    },
  };
}

/**
 * @param {Placing} racer
 * @param {boolean} mine
 * @param {string} game
 */
export function createLane(racer, mine, game) {
  const element = h("li", { class: mine ? "lane mine" : "lane" });
  element.classList.toggle("ghost", racer.ghost === true);
  const tag = createRacerTag(element, racer, mine, game);
  const rail = h("span", { class: "rail" }, h("span", { class: "trail" }), h("span", { class: "runner" }));
  element.append(tag.place, tag.name, rail, tag.status);

  return {
    element,

    /**
     * @param {Placing} placing
     * @param {number} row
     * @param {number} now
     */
    update(placing, row, now) {
      tag.update(placing, now);
      element.classList.toggle("nameless", mine && placing.name.length > MY_LETTERS);
      if (element.style.getPropertyValue("--row") !== String(row)) cover(element, row);
      element.style.setProperty("--row", String(row));
      element.style.setProperty("--done", String(1 - placing.left / DECK_SIZE));
      element.style.setProperty("--best", String(1 - placing.bestLeft / DECK_SIZE));
    },
  };
}

/**
 * Makes a lane opaque while it changes row, so that it hides the lanes it crosses instead of printing over them.
 * @param {HTMLElement} lane
 * @param {number} row
 */
function cover(lane, row) {
  const solid = { backgroundColor: "var(--felt)", zIndex: 100 - row };
  const held = [0, 0.6].map((offset) => ({ ...solid, offset }));
  animate(lane, held, PASSING_MS, { easing: "linear" });
}
