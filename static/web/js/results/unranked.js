/** @import { Standing } from "../net/types.js" */
import { h } from "../ui/dom.js";
import { displayName } from "../ui/people.js";

/**
 * Whether a run that might be expected on the boards is not. A bot's, or one with no time, needs no excuse.
 * @param {Standing} standing
 */
export function isUnranked({ unranked, bot, timeMs }) {
  return unranked?.code === "removed" || (Boolean(unranked) && !bot && timeMs !== null);
}

/**
 * Why each of a race's unranked runs is so, as list items.
 * @param {Standing[]} standings
 */
export function unrankedNotes(standings) {
  return standings
    .filter(isUnranked)
    .map((run) => h("li", null, h("bdi", null, displayName(run, standings)), `: ${run.unranked?.message}`));
}
