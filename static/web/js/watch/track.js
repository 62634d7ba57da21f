/** @import { Placing } from "./standings.js" */
import { animate } from "../cards/motion.js";
import { h } from "../dom.js";
import { createRacerTag } from "./racer-tag.js";
import { DECK_SIZE, inView } from "./standings.js";

/**
 * The race track, leader on top. Its stylesheet says in `--most-lanes` how many lanes there is room for.
 * @param {string | null} [me] whose lane is always shown
 */
export function createTrack(me) {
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
      const room = Number(getComputedStyle(element).getPropertyValue("--most-lanes")) || 8;
      const shown = inView(placings, room, me ?? undefined);
      element.style.setProperty("--lanes", String(shown.length));

      for (const [playerId, lane] of lanes) {
        if (shown.some((placing) => placing.playerId === playerId)) continue;
        lane.element.remove();
        lanes.delete(playerId);
      }
      shown.forEach((placing, row) => {
        const lane = lanes.get(placing.playerId) ?? createLane(placing, placing.playerId === me);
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
      if (lane) animate(lane, [{ backgroundColor: "rgb(226 182 79 / 0.45)", offset: 0 }], 1400);
    },
  };
}

/**
 * @param {Placing} racer
 * @param {boolean} mine
 */
function createLane(racer, mine) {
  const element = h("li", { class: mine ? "lane mine" : "lane" });
  element.classList.toggle("ghost", racer.ghost === true);
  const tag = createRacerTag(element, racer, mine);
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
      element.style.setProperty("--row", String(row));
      element.style.setProperty("--done", String(1 - placing.left / DECK_SIZE));
      element.style.setProperty("--best", String(1 - placing.bestLeft / DECK_SIZE));
    },
  };
}
