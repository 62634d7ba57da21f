/** @import { Game } from "../net/types.js" */
/** @import { PastRace } from "./types.js" */

import { remember } from "../app/history.js";
import { api } from "../net/api.js";
import { isRemoved } from "../net/standings.js";
import { ratingChange } from "../results/figures.js";
import { outcome } from "../results/verdict.js";
import { formatMoment, formatShortDay } from "../text/dates.js";
import { findGame, MODE_NAMES } from "../text/describe.js";
import { capitalise, ordinal } from "../text/format.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { showMore } from "../ui/show-more.js";

const PAGE_SIZE = 10;
/** The most that the server gives at once. */
const LARGEST_PAGE = 100;

/** @type {Record<string, string>} A run that did not clear needs no label. */
const UNRANKED = {
  cup: "Unranked: a round of a cup",
  named_deal: "Unranked: a deal seen before",
  aided: "Unranked: a hint or a rescue",
  late_start: "Unranked: a later start",
  too_fast: "Unranked: too fast",
  clock_step: "Unranked: the server’s clock was set",
  removed: "Removed by a moderator",
};

/** @type {Record<string, string>} */
const UNCOUNTED = {
  no_clear: "Not rated: no clear counted",
  new_guest: "Not rated: under a quarter of the cards",
  no_rival: "Not rated: no rival counted",
  rating_gap: "Not rated: ratings too far apart",
  rating_limit: "Over the day’s rating limit",
  victory_limit: "Over the day’s victory limit",
  both_limits: "Over the day’s limits",
};

/**
 * A player's races, newest first, a page at a time.
 * @param {string} playerId
 */
export function historyPanel(playerId) {
  const list = h("ol", { class: "history", "aria-label": "Races" });
  // Back from a replay finds the list as long as it was left.
  const firstLimit = Math.min(Math.max(history.state?.historyRows ?? 0, PAGE_SIZE), LARGEST_PAGE);
  let query = new URLSearchParams({ limit: String(firstLimit) });

  async function readNext() {
    /** @type {{ races: PastRace[], nextCursor: string | null }} */
    const { races, nextCursor } = await api("GET", `/players/${playerId}/races?${query}`);
    // A new race shifts what the cursor counts. It is sent for a node too old to know `before`.
    const next = { before: races.at(-1)?.raceId ?? "", cursor: nextCursor ?? "" };
    query = new URLSearchParams({ limit: String(PAGE_SIZE), ...next });
    if (list.isConnected) remember({ historyRows: list.childElementCount + races.length });
    return { rows: races.map((race) => row(race, playerId)), hasMore: Boolean(nextCursor) };
  }

  const more = showMore(list, "No games yet. Each one will be here, with its replay.", readNext);
  return h("section", { class: "panel profile-history" }, h("h2", null, "History"), list, more);
}

/**
 * @param {PastRace} race
 * @param {string} playerId
 */
function row(race, playerId) {
  const { raceId, game, mode, day, difficulty, endedAt, racerCount, place, timeMs, rating, unranked } = race;
  const cleared = timeMs !== null;
  const why = unranked && (cleared || isRemoved(race)) && UNRANKED[unranked.code];
  const placed = racerCount > 1 && !isRemoved(race);
  const kind = placed ? `${ordinal(place)} of ${racerCount}` : MODE_NAMES[mode];
  const when = day ? formatShortDay(day) : formatMoment(endedAt);
  const mark = !cleared ? "flag" : placed && place === 1 ? "trophy" : "check";
  return h(
    "li",
    null,
    h(
      "a",
      { href: `/races/${raceId}?player=${playerId}` },
      h("span", { class: "history-mark", "data-mark": mark }, icon(mark)),
      h(
        "span",
        { class: "history-about" },
        h("b", null, `${findGame(game).name} · ${kind}`),
        h("small", null, [difficulty && capitalise(difficulty), when].filter(Boolean).join(" · ")),
      ),
      h(
        "span",
        { class: "history-result" },
        h("b", null, outcome(race, race.game)),
        rating && ratingChange(rating),
      ),
      why && h("small", { class: "history-why", title: unranked?.message }, why),
      race.uncounted &&
        h("small", { class: "history-why", title: race.uncounted.message }, UNCOUNTED[race.uncounted.code]),
    ),
  );
}
