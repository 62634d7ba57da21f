/** @import { Invitation, Player } from "../net/types.js" */
import { heldRoom } from "../app/held-room.js";
import { api, codeOf } from "../net/api.js";
import { getPref, setPref } from "../state/prefs.js";
import { isRunning } from "../text/describe.js";
import { fill, h } from "../ui/dom.js";

/**
 * A way back for someone who wandered out of a race. It stays empty unless that race is still on.
 * @param {Player} player
 */
export function unfinishedRace(player) {
  const element = h("p", { class: "banner unfinished", role: "status" });
  const code = getPref("racingIn");
  if (code) offer();

  async function offer() {
    try {
      /** @type {Invitation} */
      const { room } = await api("GET", `/rooms/${code}`);
      // The bar already offers the way back.
      if (heldRoom()?.session.code === code) return;
      // Leaving the room, here or on another device, ends the run.
      const inRoom = room.members.some(({ playerId }) => playerId === player.id);
      const dealtIn = room.race?.racers.some(({ playerId }) => playerId === player.id);
      if (isRunning(room) && inRoom && dealtIn && !room.race?.missedBy?.includes(player.id)) {
        fill(
          element,
          "Your race is still on.",
          h("a", { class: "button solid small", href: `/r/${code}` }, "Back to the race"),
        );
      } else setPref("racingIn", "");
    } catch (error) {
      if (codeOf(error) === "not_found") setPref("racingIn", "");
    }
  }

  return element;
}
