/** @import { Placing } from "../watch/standings.js" */

import { h } from "../ui/dom.js";
import { createLane } from "../watch/track.js";
import { fit } from "./fit.js";

/**
 * A track with a lane for everyone it is given, in as many columns as that takes.
 * @param {string} game
 */
export function createLanes(game) {
  const track = h("ol", { class: "wall-track", "aria-label": "Race track" });
  const element = h("div", { class: "wall-list" }, track);
  /** @type {Map<string, ReturnType<typeof createLane>>} */
  const lanes = new Map();

  return {
    element,

    /**
     * @param {Placing[]} placings
     * @param {number} now
     */
    update(placings, now) {
      const { columns, rows } = fit(placings.length);
      element.dataset.columns = String(columns);
      element.style.setProperty("--rows", String(rows));
      element.style.setProperty("--lanes", String(placings.length));
      for (const [playerId, lane] of lanes) {
        if (placings.some((placing) => placing.playerId === playerId)) continue;
        lane.element.remove();
        lanes.delete(playerId);
      }
      placings.forEach((placing, index) => {
        const lane = lanes.get(placing.playerId) ?? createLane(placing, false, game);
        lanes.set(placing.playerId, lane);
        lane.update(placing, index, now);
        lane.element.style.setProperty("--across", String(Math.floor(index / rows)));
        lane.element.style.setProperty("--down", String(index % rows));
        if (!lane.element.parentNode) track.append(lane.element);
      });
    },
  };
}
