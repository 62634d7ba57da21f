/** @import { Result, Room } from "../net/types.js" */

/**
 * A result is sent once, and its racers may have been renamed since.
 * @param {Result} result
 * @param {Room | null} room
 * @returns {Result}
 */
export function withCurrentNames(result, room) {
  const people = [...(room?.race?.racers ?? []), ...(room?.members ?? [])];
  const names = new Map(people.map(({ playerId, name }) => [playerId, name]));
  const standings = result.standings.map((run) => ({ ...run, name: names.get(run.playerId) ?? run.name }));
  return { ...result, standings };
}
