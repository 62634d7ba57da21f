/** @import { RaceRecord, Standing, View } from "../net/types.js" */
/** @import { Entrant } from "../watch/standings.js" */
/** @import { OpenRecord, Reviewed, RunReview } from "./types.js" */

import { replaceAddress } from "../app/history.js";
import { whoAmI } from "../app/identity.js";
import { setTitle } from "../app/router.js";
import { loadSetting } from "../cards/layout.js";
import { api, codeOf, loadGames } from "../net/api.js";
import { inPlaceOrder } from "../net/standings.js";
import { isClosedToOthers } from "../solo/closed.js";
import { findGame } from "../text/describe.js";
import { h } from "../ui/dom.js";
import { displayName, racerColour } from "../ui/people.js";
import { analysis } from "./analysis.js";
import { loadGhostRace, withGhost } from "./ghost-run.js";
import { reviewHeader } from "./header.js";
import { Replay } from "./replay.js";
import { sealedReplay } from "./sealed.js";
import { createTheatre } from "./theatre.js";
import { missing, raceNotOver } from "./unavailable.js";

/** Browsers limit how often the address may be rewritten, and a held key or a scrub would pass that. */
const ADDRESS_EVERY_MS = 350;

/**
 * @param {string} raceId
 * @returns {Promise<View>}
 */
export async function createPage(raceId) {
  const query = location.search;
  const [record, { player }] = await Promise.all([loadRecord(raceId), whoAmI(), loadGames()]);
  if (typeof record === "string") {
    return record === "wrong_phase" ? raceNotOver(raceId) : missing("race");
  }

  const me = player?.id ?? null;
  const challenger = me && !(await isClosedToOthers(record, Date.now())) ? me : null;
  const gameName = findGame(record.game).name;
  setTitle(`${gameName} review`);
  const { opening, runs, standings } = record;
  if (!opening || !runs || standings.length === 0) {
    const parts = [
      reviewHeader(record, gameName, challenger, () => location.href),
      ...sealedReplay(record, entrantsOf(standings), new URLSearchParams(query).get("player") ?? me),
    ];
    return { element: h("div", { class: "page review" }, parts), destroy() {} };
  }

  const [{ record: open, reviews }, setting] = await Promise.all([
    loadReview({ ...record, opening, runs }),
    loadSetting(record.game),
  ]);
  const entrants = entrantsOf(open.standings);
  const replay = new Replay(open, reviews, setting.rules);
  // A stranger starts with the winner, or with whoever raced the ghost.
  replay.restore(query, me && entrants.has(me) ? me : standings[0].playerId);

  const theatre = createTheatre(open, replay, entrants, setting);
  const reveal = () => theatre.element.scrollIntoView({ block: "start" });
  const stopAddressing = keepInAddress(replay, `/races/${raceId}`);
  const element = h(
    "div",
    { class: "page review" },
    reviewHeader(record, gameName, challenger, () => `${location.origin}/races/${raceId}${replay.query}`),
    theatre.element,
    analysis(open, replay, entrants, reveal),
  );
  return {
    element,
    destroy() {
      stopAddressing();
      theatre.destroy();
    },
  };
}

/**
 * A ghost whose run cannot be had is left out, since the racer's own is still worth seeing.
 * If the server is only busy, the page fails, and so tries again.
 * @param {OpenRecord} record
 * @returns {Promise<Reviewed>}
 */
async function loadReview(record) {
  /** @type {{ runs: RunReview[] }} */
  const { runs } = await api("GET", `/races/${record.raceId}/review`);
  const race = { record, reviews: runs };
  if (!record.ghost) return race;
  const past = await loadGhostRace(record.ghost).catch((error) =>
    codeOf(error) === "rate_limited" ? Promise.reject(error) : null,
  );
  return past ? withGhost(race, past) : race;
}

/**
 * @param {string} raceId
 * @returns {Promise<RaceRecord | string>} the error's code, for a race that is unknown or not over
 */
function loadRecord(raceId) {
  return api("GET", `/races/${raceId}`).then(inPlaceOrder, (error) =>
    ["not_found", "wrong_phase"].includes(codeOf(error)) ? codeOf(error) : Promise.reject(error),
  );
}

/**
 * @param {Standing[]} standings
 * @returns {Map<string, Entrant>}
 */
function entrantsOf(standings) {
  return new Map(
    standings.map((standing) => {
      const { playerId, bot } = standing;
      const colour = racerColour(playerId, standings);
      return [playerId, { playerId, bot, colour, name: displayName(standing, standings), offline: false }];
    }),
  );
}

/**
 * Writes each moment that a replay rests on into the address, so that a reload or Back returns to it.
 * @param {Replay} replay
 * @param {string} path
 * @returns {() => void} Stops it.
 */
function keepInAddress(replay, path) {
  let writtenAt = -ADDRESS_EVERY_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pending;

  function write() {
    clearTimeout(pending);
    if (replay.playing || !location.pathname.startsWith(path)) return;
    const wait = writtenAt + ADDRESS_EVERY_MS - performance.now();
    if (wait > 0) {
      pending = setTimeout(write, wait);
    } else {
      writtenAt = performance.now();
      replaceAddress(path + replay.query);
    }
  }

  const stop = replay.on("change", write);
  return () => {
    stop();
    clearTimeout(pending);
  };
}
