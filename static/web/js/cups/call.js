/** @import { Invitation } from "../net/types.js" */
/** @import { CupFeed } from "./feed.js" */
import { heldRoom } from "../app/held-room.js";
import { navigate } from "../app/router.js";
import { api } from "../net/api.js";

/** Long enough to load the room on a slow connection. */
const CALL_MS = 10_000;
const CHECK_MS = 1000;

/**
 * Takes an entrant who is watching a live cup's page count down to its room, in time for the first round.
 * It leaves alone anyone who is in that room on another device, holds another room or has a dialog open.
 * @param {CupFeed} feed
 * @returns {() => void} Stops it.
 */
export function callToRoom(feed) {
  let stopped = false;

  function isDue() {
    const { cup, you } = feed;
    const soon = cup.nextRound === 1 && cup.nextRoundAt && cup.nextRoundAt - feed.now() < CALL_MS;
    const busy = document.hidden || heldRoom() || document.querySelector("dialog[open]");
    return !stopped && soon && cup.roomCode && you.standing && !you.standing.disqualified && !busy;
  }

  async function check() {
    if (!isDue()) return;
    /** @type {Invitation | null} */
    const answer = await api("GET", `/rooms/${feed.cup.roomCode}`).catch(() => null);
    const present = answer?.room.members.some(({ playerId, online }) => online && playerId === feed.me);
    if (answer && !present && isDue()) navigate(`/r/${answer.room.code}`);
  }

  const timer = setInterval(check, CHECK_MS);
  return () => {
    stopped = true;
    clearInterval(timer);
  };
}
