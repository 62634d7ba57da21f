/** @import { RoomSession } from "../net/session.js" */

import { guideNewcomer } from "../start/newcomer.js";
import { getPref } from "../state/prefs.js";
import { stageOf } from "./stage.js";

/** About how long the guide takes. */
const GUIDE_MS = 30_000;

/**
 * Teaches the room's game to an invited newcomer, once a visit. Their own countdown closes the guide, as it does any
 * dialog.
 * @param {RoomSession} session
 * @returns {() => void} To be called whenever they come to a lobby, or to a race that they must wait out.
 */
export function createWelcome(session) {
  /** @type {Set<string>} */
  const offered = new Set();

  function hasTime() {
    const idling = ["lobby", "watch"].includes(stageOf(session) ?? "");
    const { room, member } = session;
    // Nobody gets ready in a cup, whose next round is nearly always on the clock.
    const pressed = room?.cup
      ? (room.autoStartAt ?? Number.POSITIVE_INFINITY) - session.now() < GUIDE_MS
      : room?.autoStartAt || member?.ready;
    return idling && !pressed && !document.querySelector("dialog[open]");
  }

  return () => {
    const game = session.room?.game;
    // Whoever opened the room wants the invite first. Being its host is no sign of that, since the role passes on.
    const invited = !session.watching && getPref("openedRoom") !== session.code;
    if (!game || !invited || offered.has(game) || !hasTime()) return;
    offered.add(game);
    guideNewcomer(game, hasTime);
  };
}
