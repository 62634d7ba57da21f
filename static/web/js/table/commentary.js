/** @import { Placing } from "../watch/standings.js" */

import { formatTime, ordinal } from "../text/format.js";
import { announce } from "../ui/announce.js";
import { overtakes } from "../watch/standings.js";
import { playSound } from "./sounds.js";

/** In a crowd places change all the time, and remarking on each would drown out the cards. */
const QUIET_MS = 3000;
const CLEARS_CALLED = 3;

/**
 * Sounds and speech for what happens in the race around a racer.
 * @param {string} me
 */
export function createCommentary(me) {
  let remarkedAt = -QUIET_MS;
  /** @type {number | null} */
  let remainingS = null;

  return {
    /**
     * @param {Placing[]} before
     * @param {Placing[]} now
     * @returns {Placing[]} those who have just overtaken me, or me if I have overtaken
     */
    onPlacings(before, now) {
      const mine = now.find(({ playerId }) => playerId === me);
      if (mine?.state !== "racing" || before.length === 0) return [];

      for (const { playerId, name, timeMs } of now.slice(0, CLEARS_CALLED)) {
        const fresh = before.some((placing) => placing.playerId === playerId && placing.timeMs === null);
        if (timeMs !== null && fresh) announce(`${name} cleared in ${formatTime(timeMs)}.`);
      }

      const { passed, passedBy } = overtakes(before, now, me);
      const [rival] = [...passed, ...passedBy];
      if (rival && performance.now() - remarkedAt > QUIET_MS) {
        remarkedAt = performance.now();
        playSound(passed.length > 0 ? "ahead" : "behind");
        const news = passed.length > 0 ? `Past ${rival.name}` : `${rival.name} went past`;
        announce(`${news}. You are ${ordinal(mine.place)}.`);
      }
      return passed.length > 0 ? [mine] : passedBy;
    },

    /** @param {number | null} seconds until the race closes, once that is being counted */
    onClosing(seconds) {
      if (seconds !== null && seconds !== remainingS && seconds > 0) {
        if (remainingS === null) playSound("closing");
        else if (seconds <= 5) playSound("count");
        if (remainingS === null || seconds === 10) announce(`${seconds} seconds to finish.`);
      }
      remainingS = seconds;
    },

    /** @param {number | null} second of the countdown that has just come up */
    onCountdown(second) {
      if (!second || second > 3) return;
      playSound("count");
      announce(String(second), { urgent: true });
    },
  };
}
