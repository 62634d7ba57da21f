/** @import { RaceRecord, Standing, View } from "../types.js" */
/** @import { Entrant } from "../watch/standings.js" */
/** @import { OpenRecord, RunReview } from "./types.js" */
import { api, codeOf, loadGames } from "../api.js";
import { findGame } from "../describe.js";
import { h } from "../dom.js";
import { whoAmI } from "../identity.js";
import { displayName, racerColour } from "../people.js";
import { setTitle } from "../router.js";
import { loadStyles } from "../styles.js";
import { gainsChart } from "./gains-chart.js";
import { reviewHeader } from "./header.js";
import { mistakesPanel } from "./mistakes.js";
import { Replay } from "./replay.js";
import { sealedReplay } from "./sealed.js";
import { standingsPanel } from "./standings.js";
import { createTheatre } from "./theatre.js";
import { missing, raceNotOver } from "./unavailable.js";

await loadStyles(
  "cards",
  "table-piles",
  "table-track",
  "watch-boards",
  "standings",
  "review",
  "review-theatre",
  "review-timeline",
);

/** Browsers limit how often the address may be rewritten, and a held key or a scrub would pass that. */
const ADDRESS_EVERY_MS = 350;

/**
 * @param {string} raceId
 * @returns {Promise<View>}
 */
export async function createPage(raceId) {
  const query = location.search;
  const [record, games, { player }] = await Promise.all([loadRecord(raceId), loadGames(), whoAmI()]);
  if (typeof record === "string") return record === "wrong_phase" ? raceNotOver(raceId) : missing("race");

  const me = player?.id ?? null;
  const gameName = findGame(games, record.game).name;
  const entrants = entrantsOf(record.standings);
  setTitle(`${gameName} review`);
  const { opening, runs } = record;
  if (!opening || !runs || entrants.size === 0) {
    const parts = [
      reviewHeader(record, gameName, me, () => location.href),
      sealedReplay(record, new URLSearchParams(query).get("player") ?? me),
      standingsPanel(record, entrants, null),
    ];
    return { element: h("div", { class: "page review" }, parts), destroy() {} };
  }

  /** @type {OpenRecord} */
  const open = { ...record, opening, runs };
  /** @type {{ runs: RunReview[] }} */
  const review = await api("GET", `/races/${raceId}/review`);
  const replay = new Replay(open, review.runs);
  replay.restore(query, me);

  const theatre = createTheatre(open, replay, entrants);
  const reveal = () => theatre.element.scrollIntoView({ block: "start" });
  const stopAddressing = keepInAddress(replay, `/races/${raceId}`);
  const element = h(
    "div",
    { class: "page review" },
    reviewHeader(record, gameName, me, () => `${location.origin}/races/${raceId}${replay.query}`),
    theatre.element,
    h(
      "div",
      { class: "review-panels" },
      mistakesPanel(replay, entrants, record.difficulty !== null, reveal),
      standingsPanel(record, entrants, replay),
    ),
    gainsChart(replay, entrants, reveal),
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
 * @param {string} raceId
 * @returns {Promise<RaceRecord | string>} the error's code, for a race that is unknown or not over
 */
function loadRecord(raceId) {
  return api("GET", `/races/${raceId}`).catch((error) =>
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
      history.replaceState(null, "", path + replay.query);
    }
  }

  const stop = replay.on("change", write);
  return () => {
    stop();
    clearTimeout(pending);
  };
}
