/** @import { Player } from "../net/types.js" */
import { followNames } from "../net/names.js";

/** A banned player's rooms and cups lose their titles a moment after the name has gone. */
const SETTLE_MS = 700;

/** @typedef {ReturnType<typeof createNameWatch>} NameWatch */

/** Has home's lists read again when someone in one is renamed or removed. They share a topic, since a socket has few. */
export function createNameWatch() {
  /** @type {Map<() => unknown, Player[]>} */
  const lists = new Map();
  let followed = "";
  let destroyed = false;
  let stop = () => {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function onChange() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      for (const read of lists.keys()) read();
    }, SETTLE_MS);
  }

  return {
    /**
     * @param {Player[]} players Those whose names or words a list now shows.
     * @param {() => unknown} read Reads that list again.
     */
    follow(players, read) {
      lists.set(read, players);
      const people = [...lists.values()].flat().map(({ id, name }) => ({ playerId: id, name }));
      const ids = [...new Set(people.map(({ playerId }) => playerId))].sort().join();
      if (destroyed || ids === followed) return;
      followed = ids;
      stop();
      stop = followNames(people, onChange);
    },
    destroy() {
      destroyed = true;
      clearTimeout(timer);
      stop();
    },
  };
}
