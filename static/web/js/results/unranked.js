/** @import { Standing } from "../net/types.js" */
import { formatLimit } from "../text/format.js";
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
 * What must be known of a run to read its row fairly, or nothing.
 * @param {Standing} standing
 */
export function caveatOf(standing) {
  const { absent, startDelayS, unranked } = standing;
  if (absent) return "Never saw the cards, and was not rated.";
  const wait = startDelayS ? `Started ${formatLimit(startDelayS)} later.` : "";
  return [wait, isUnranked(standing) && unranked?.message].filter(Boolean).join(" ");
}

/**
 * The caveats of a race's runs, and why it did not count, as list items.
 * @param {Standing[]} standings
 */
export function runNotes(standings) {
  const caveats = standings
    .filter(caveatOf)
    .map((run) => h("li", null, h("bdi", null, displayName(run, standings)), `: ${caveatOf(run)}`));
  return [...uncountedNotes(standings), ...caveats];
}

/**
 * Gives each reason once, after the names of those whom it concerns, unless it concerns the whole race.
 * @param {Standing[]} standings
 */
function uncountedNotes(standings) {
  const reasons = new Map(standings.flatMap(({ uncounted: why }) => (why ? [[why.message, why.code]] : [])));
  return [...reasons].map(([message, code]) => {
    if (code === "no_clear" || code === "no_rival") return h("li", null, message);
    const names = standings
      .filter(({ uncounted }) => uncounted?.message === message)
      .flatMap((run, i) => [i > 0 && ", ", h("bdi", null, displayName(run, standings))]);
    return h("li", null, names, `: ${message}`);
  });
}

/**
 * Whether a race began as rated, and counted for nobody.
 * @param {{ rated: boolean, standings: Standing[] }} race
 */
export function didNotCount({ rated, standings }) {
  return !rated && standings.some(({ uncounted }) => uncounted);
}
