/** @import { RaceRecord } from "../types.js" */
import { soloButton } from "../challenge/solo-button.js";
import { icon } from "../icons.js";

/**
 * Races a run's ghost. A practice has none, since it did not begin with the whole deal.
 * @param {Pick<RaceRecord, "raceId" | "game" | "mode">} record
 * @param {() => string} whose
 */
export function ghostButton({ raceId, game, mode }, whose) {
  const request = () => ({ ghost: { raceId, playerId: whose() } });
  return mode !== "practice" && soloButton("", game, request, icon("ghost"), "Race the ghost");
}
