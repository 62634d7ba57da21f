/** @import { Result, Room } from "../net/types.js" */
import { inPlaceOrder } from "../net/standings.js";

/**
 * A result as it is to be drawn: best first, and under the names that its racers have now.
 * @param {Result} result
 * @param {Room | null} room
 * @returns {Result}
 */
export function withCurrentNames(result, room) {
  const people = [...(room?.race?.racers ?? []), ...(room?.members ?? [])];
  const names = new Map(people.map(({ playerId, name }) => [playerId, name]));
  const standings = result.standings.map((run) => ({ ...run, name: names.get(run.playerId) ?? run.name }));
  const ghost = result.ghost && { ...result.ghost, name: room?.race?.ghost?.name ?? result.ghost.name };
  return inPlaceOrder({ ...result, standings, ghost });
}
