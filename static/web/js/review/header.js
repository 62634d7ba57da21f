/** @import { RaceRecord } from "../net/types.js" */

import { didNotCount } from "../results/unranked.js";
import { formatDate, formatDay } from "../text/dates.js";
import { capitalise } from "../text/format.js";
import { copy } from "../ui/clipboard.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { kindOfRace } from "../watch/race-title.js";

/**
 * Which race this was, and the ways to pass it on.
 * @param {RaceRecord} record
 * @param {string} gameName
 * @param {string | null} me who may pass their run on as a challenge
 * @param {() => string} link to the moment on show
 */
export function reviewHeader(record, gameName, me, link) {
  const { raceId, mode, day, difficulty, rated, endedAt, standings, ghost, closedUntil } = record;
  // A daily belongs to its deal's day, whenever and wherever it ended.
  const when = day ? formatDay(day) : formatDate(endedAt);
  const kind = didNotCount(record) ? "Not rated" : kindOfRace(mode, rated);
  const facts = [difficulty && capitalise(difficulty), !ghost && kind, when].filter(Boolean);
  const against =
    ghost &&
    h(
      "a",
      { href: `/challenge/${ghost.raceId}/${ghost.playerId}` },
      h("bdi", null, ghost.name),
      "’s challenge",
    );
  const mine = mode !== "practice" && !closedUntil && standings.some(({ playerId }) => playerId === me);
  /** @param {string} text */
  const label = (text) => h("span", { class: "review-tool-name" }, text);

  return h(
    "header",
    { class: "review-head" },
    h(
      "div",
      null,
      h("h1", null, `${gameName} review`),
      h("p", { class: "soft" }, facts.join(" · "), against && [" · ", against]),
    ),
    mine &&
      h(
        "a",
        { class: "button small", href: `/challenge/${raceId}/${me}` },
        icon("ghost"),
        label("Challenge a friend"),
      ),
    button("small", () => copy(link(), "Link"), icon("copy"), label("Copy link")),
  );
}
