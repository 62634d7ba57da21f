/** @import { PastRace } from "../profile/types.js" */
/** @import { Act } from "./types.js" */

import { api, codeOf } from "../net/api.js";
import { outcome } from "../results/verdict.js";
import { currentPath } from "../state/site.js";
import { formatMoment } from "../text/dates.js";
import { findGame } from "../text/describe.js";
import { capitalise } from "../text/format.js";
import { actionButton } from "../ui/action.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** The most that the server gives at once. */
const LATEST = 100;

/** @typedef {{ raceId: string, race?: PastRace }} Run `race` is missing if it is not among the player's latest. */

/**
 * @param {string} playerId
 * @returns {Promise<PastRace[]>}
 */
export function latestRaces(playerId) {
  return api("GET", `/players/${playerId}/races?limit=${LATEST}`).then(
    ({ races }) => races,
    (error) => (codeOf(error) === "not_found" ? [] : Promise.reject(error)),
  );
}

/**
 * A replay's address, with the way back to the page on screen.
 * @param {string} raceId
 * @param {string} [playerId]
 */
export function replayPath(raceId, playerId = "") {
  return `/races/${raceId}?${new URLSearchParams({ player: playerId, back: currentPath() })}`;
}

/**
 * A run, its replay, and the way to take it off the boards or put it back.
 * @param {string} playerId
 * @param {Run} run
 * @param {Act} act
 */
export function runRow(playerId, { raceId, race }, act) {
  const removed = race?.unranked?.code === "removed";
  const title = race ? `${findGame(race.game).name} · ${outcome(race, race.game)}` : "An earlier run";
  const facts = race && [race.difficulty && capitalise(race.difficulty), formatMoment(race.endedAt)];
  /** @type {(verb: string, done: string) => HTMLElement} */
  const action = (verb, done) =>
    actionButton(
      "small",
      `${capitalise(verb)} result: ${title}`,
      () => act(`races/${raceId}/${verb}`, { playerId }, done),
      `${capitalise(verb)} result`,
    );
  return h(
    "li",
    { class: "admin-run" },
    h(
      "div",
      { class: "admin-about" },
      h("b", null, title),
      h(
        "small",
        { class: "admin-marks" },
        facts && h("span", null, facts.filter(Boolean).join(" · ")),
        removed && h("span", { class: "badge hot" }, "Removed"),
      ),
    ),
    h(
      "div",
      { class: "admin-controls" },
      !removed && action("remove", "The result is removed"),
      (removed || !race) && action("restore", "The result is restored"),
      h(
        "a",
        { class: "button small", href: replayPath(raceId, playerId), "aria-label": `Replay: ${title}` },
        icon("play"),
        "Replay",
      ),
    ),
  );
}
