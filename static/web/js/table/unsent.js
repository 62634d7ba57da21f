/** @import { RoomSession } from "../net/session.js" */
/** @import { Race } from "../net/types.js" */
/** @import { Run } from "./run.js" */

import { plural } from "../text/format.js";
import { toast } from "../ui/toast.js";
import { countLateMoves, savedMoves } from "./saved-moves.js";

/**
 * Sees that a racer does not leave the table unaware of moves that the server lacks.
 * @param {RoomSession} session
 * @param {Race} race
 * @param {Run} run
 * @returns {() => void} To be called as the table goes.
 */
export function guardUnsentMoves(session, race, run) {
  /** @param {BeforeUnloadEvent} event */
  function onUnload(event) {
    // They are saved, but a race with a limit does not wait for the player's return.
    if (race.endsAt !== null && session.status === "reconnecting" && run.waiting > 0) event.preventDefault();
  }

  addEventListener("beforeunload", onUnload);
  return () => {
    removeEventListener("beforeunload", onUnload);
    const { result, me, room } = session;
    const moves = plural(run.waiting, "move");
    if (result?.raceId === race.id) {
      // Late ones stay, for the results to tell of.
      if (countLateMoves(result, me) === 0) savedMoves(race.id, me).set(null);
    } else if (run.waiting > 0 && room?.race?.id !== race.id) {
      toast(`Your last race ended with ${moves} still waiting to be sent.`);
    } else if (run.waiting > 0) {
      toast(`${moves} may not have been sent. Return to the game on this device to send what is left.`);
    }
  };
}
