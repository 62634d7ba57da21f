/** @import { Standing } from "./types.js" */

/** @param {Pick<Standing, "unranked">} standing */
export const isRemoved = ({ unranked }) => unranked?.code === "removed";

/**
 * A race with its standings best first. The server keeps them in the order raced when a moderator removes one.
 * @template {{ standings: Standing[] }} T
 * @param {T} race
 * @returns {T}
 */
export function inPlaceOrder(race) {
  return { ...race, standings: [...race.standings].sort((a, b) => a.place - b.place) };
}
