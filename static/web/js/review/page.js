/** @import { RaceRecord, Standing, View } from "../net/types.js" */
/** @import { Entrant } from "../watch/standings.js" */
/** @import { OpenRecord, Reviewed, RunReview } from "./types.js" */

import { replaceAddress } from "../app/history.js";
import { whoAmI, withInvite } from "../app/identity.js";
import { followNamesLater } from "../app/names.js";
import { setTitle } from "../app/router.js";
import { loadSetting } from "../cards/layout.js";
import { api, codeOf, loadGames } from "../net/api.js";
import { inPlaceOrder } from "../net/standings.js";
import { isClosedToOthers } from "../solo/closed.js";
import { currentPath, fullURL } from "../state/site.js";
import { findGame } from "../text/describe.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { displayName, racerColour, renamed } from "../ui/people.js";
import { redrawable } from "../ui/redraw.js";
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
  const [found, { player }] = await Promise.all([loadRecord(raceId), whoAmI(), loadGames()]);
  if (typeof found === "string") {
    return found === "wrong_phase" ? raceNotOver(raceId) : missing("race");
  }

  const record = found;
  const me = player?.id ?? null;
  const challenger = me && !(await isClosedToOthers(record, Date.now())) ? me : null;
  const gameName = findGame(record.game).name;
  setTitle(`${gameName} review`);
  const back = wayBack(query);
  const { opening, runs, standings } = record;
  const [loaded, setting] =
    opening && runs && standings.length > 0
      ? await Promise.all([loadReview({ ...record, opening, runs }), loadSetting(record.game)])
      : [];
  /** @type {Map<string, string>} The names that have changed since the page was read. */
  let names = new Map();
  /** @type {Replay | undefined} */
  let showing;

  /** @returns {View} */
  function draw() {
    const race = withNames(record, names);
    if (!loaded || !setting) {
      const parts = [
        back.link,
        reviewHeader(race, gameName, challenger, () => withInvite(location.href)),
        ...sealedReplay(race, entrantsOf(race.standings), new URLSearchParams(query).get("player") ?? me),
      ];
      return { element: h("div", { class: "page review" }, parts), destroy() {} };
    }

    const { own, past } = loaded;
    /** @param {Reviewed} reviewed */
    const named = (reviewed) => ({ ...reviewed, record: withNames(reviewed.record, names) });
    const { record: open, reviews } = past ? withGhost(named(own), named(past)) : named(own);
    const entrants = entrantsOf(open.standings);
    const replay = new Replay(open, reviews, setting.rules);
    // A stranger starts with the winner, or with whoever raced the ghost.
    replay.restore(showing?.query ?? query, me && entrants.has(me) ? me : standings[0].playerId);
    if (showing) replay.setSpeed(showing.speed);
    if (showing?.playing) replay.togglePlaying();
    showing = replay;

    const theatre = createTheatre(open, replay, entrants, setting);
    const reveal = () => theatre.element.scrollIntoView({ block: "start" });
    const stopAddressing = keepInAddress(replay, `/races/${raceId}`, back.query);
    const element = h(
      "div",
      { class: "page review" },
      back.link,
      reviewHeader(race, gameName, challenger, () => withInvite(fullURL(`/races/${raceId}${replay.query}`))),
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

  const page = redrawable(draw);
  const people = [...standings, ...(record.ghost ? [record.ghost] : [])];
  const stop = followNamesLater(people, (present) => {
    names = present;
    page.redraw();
  });
  return {
    element: page.element,
    destroy() {
      stop();
      page.destroy();
    },
  };
}

/**
 * @template {RaceRecord} R
 * @param {R} record
 * @param {Map<string, string>} names
 * @returns {R}
 */
function withNames(record, names) {
  const standings = record.standings.map((standing) => renamed(standing, names));
  return { ...record, standings, ghost: record.ghost && renamed(record.ghost, names) };
}

/**
 * A moderator's link to a replay names the page that it came from, since an installed app has no Back.
 * @param {string} query
 */
function wayBack(query) {
  const path = new URLSearchParams(query).get("back") ?? "";
  if (!/^\/admin(\/[\w-]+)*$/.test(path)) return { link: null, query: "" };
  const link = h(
    "a",
    { class: "button quiet small review-back", href: path },
    icon("back"),
    "Back to moderation",
  );
  return { link, query: `&back=${path}` };
}

/**
 * A ghost whose run cannot be had is left out, since the racer's own is still worth seeing.
 * If the server is only busy, the page fails, and so tries again.
 * @param {OpenRecord} record
 * @returns {Promise<{ own: Reviewed, past: Reviewed | null }>} `past` is the ghost's own race.
 */
async function loadReview(record) {
  /** @type {{ runs: RunReview[] }} */
  const { runs } = await api("GET", `/races/${record.raceId}/review`);
  const own = { record, reviews: runs };
  if (!record.ghost) return { own, past: null };
  const past = await loadGhostRace(record.ghost).catch((error) =>
    codeOf(error) === "rate_limited" ? Promise.reject(error) : null,
  );
  return { own, past };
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
 * @param {string} rest Of the query.
 * @returns {() => void} Stops it.
 */
function keepInAddress(replay, path, rest) {
  let writtenAt = -ADDRESS_EVERY_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pending;

  function write() {
    clearTimeout(pending);
    if (replay.playing || !currentPath().startsWith(path)) return;
    const wait = writtenAt + ADDRESS_EVERY_MS - performance.now();
    if (wait > 0) {
      pending = setTimeout(write, wait);
    } else {
      writtenAt = performance.now();
      replaceAddress(path + replay.query + rest);
    }
  }

  const stop = replay.on("change", write);
  return () => {
    stop();
    clearTimeout(pending);
  };
}
