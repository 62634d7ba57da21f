/** @import { RaceRecord } from "../net/types.js" */
import { soloButton } from "../start/solo-button.js";
import { icon } from "../ui/icons.js";

/**
 * Races a run's ghost. A practice has none, since it did not begin with the whole deal.
 * @param {Pick<RaceRecord, "game" | "mode">} record
 * @param {() => { raceId: string, playerId: string }} run
 */
export function ghostButton({ game, mode }, run) {
  const request = () => ({ ghost: run() });
  return mode !== "practice" && soloButton("", game, request, icon("ghost"), "Race this run");
}
