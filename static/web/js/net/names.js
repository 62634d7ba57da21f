/** @import { Person, ServerMessages } from "./types.js" */
import { live } from "./live.js";

/** The most that one topic takes. */
const MOST_IDS = 100;

/**
 * Follows the names on a page that is read only once, so that a name which a moderator removes leaves it too.
 * @param {Person[]} people As the page shows them.
 * @param {(names: Map<string, string>) => void} onChange Gets all of their names, by id, whenever one differs.
 * @returns {() => void} Stops.
 */
export function followNames(people, onChange) {
  const names = new Map(people.filter(({ bot }) => !bot).map(({ playerId, name }) => [playerId, name]));
  const ids = [...names.keys()].slice(0, MOST_IDS).sort();
  if (ids.length === 0) return () => {};
  /** @param {ServerMessages["names"]} message */
  function onNames(message) {
    const changed = message.players.filter(({ id, name }) => names.get(id) !== name);
    for (const { id, name } of changed) names.set(id, name);
    if (changed.length > 0) onChange(names);
  }
  return live.subscribe(`names?ids=${ids.join(",")}`, onNames);
}
