/** @import { Player } from "../net/types.js" */
import { profilePath } from "../app/paths.js";
import { h } from "../ui/dom.js";
import { avatar, displayName, racerColour } from "../ui/people.js";

/** @typedef {{ playerId: string, name: string }} Entrant */

/**
 * Rows as `syncList` items, each with a person whose name is tagged if it looks like another's.
 * @template {{ player: Player }} T
 * @param {T[]} rows
 */
export function withPeople(rows) {
  const people = rows.map(({ player }) => ({ playerId: player.id, name: player.name }));
  return rows.map((row, i) => ({
    ...row,
    key: row.player.id,
    person: { playerId: row.player.id, name: displayName(people[i], people) },
  }));
}

/**
 * A chip and a name that leads to the profile.
 * @param {Entrant} person
 */
export function nameTag(person) {
  const href = profilePath(person);
  return [avatar(person), h(href ? "a" : "span", { class: "clip", href, translate: "no" }, person.name)];
}

/** @param {number | null} place Null shows none. */
export function placeMark(place) {
  return h("span", { class: "ladder-rank", "data-rank": place }, place ?? "–");
}

/** Teams as people, in the order that gives each a colour of its own. */
export const TEAMS = Array.from({ length: 8 }, (_, i) => ({ playerId: `team ${i}`, name: "" }));

/** @param {number} index */
export const teamColour = (index) => racerColour(TEAMS[index].playerId, TEAMS);

/**
 * A team's name behind a dot of its colour.
 * @param {number} index
 * @param {string} name
 */
export function teamName(index, name) {
  return h("bdi", { class: "cup-team clip", "data-racer": teamColour(index) }, name);
}
