/** @import { BoardPage, Entry } from "../net/types.js" */
import { displayName } from "../ui/people.js";

/** @typedef {Entry & { key: string, name: string, mine: boolean, apart: boolean }} Row */

/**
 * A page's entries, with mine put `apart` above or below them when it belongs to another page.
 * @param {BoardPage} page
 * @param {string | null} me
 * @returns {Row[]}
 */
export function rowsOf({ entries, pinned }, me) {
  const apart = pinned && !entries.some(({ player }) => player.id === pinned.player.id) ? pinned : null;
  const all = apart ? [...entries, apart].sort((a, b) => a.rank - b.rank) : entries;
  const company = all.map(({ player }) => ({ playerId: player.id, name: player.name }));
  return all.map((entry, i) => ({
    ...entry,
    key: entry.player.id,
    name: displayName(company[i], company),
    mine: entry.player.id === me,
    apart: entry === apart,
  }));
}

/**
 * What has happened to each row since the last look: the places it has risen, and whether it has a new value.
 * Rows that are unchanged are left out.
 * @param {Row[]} before
 * @param {Row[]} after
 * @returns {Map<string, { risen: number, fresh: boolean }>}
 */
export function changesOf(before, after) {
  const old = new Map(before.map((row) => [row.key, row]));
  const latest = Math.max(0, ...before.map(({ at }) => at));
  const changes = new Map();
  for (const { key, rank, value, at } of after) {
    const was = old.get(key);
    const risen = was ? was.rank - rank : 0;
    // A row can also come into view by being pushed there, which is no news about its player.
    const fresh = was ? was.value !== value : at >= latest;
    if (risen !== 0 || fresh) changes.set(key, { risen, fresh });
  }
  return changes;
}
