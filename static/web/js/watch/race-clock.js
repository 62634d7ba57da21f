/** @import { Race } from "../net/types.js" */
/** @import { Placing } from "./standings.js" */

import { formatClock } from "../text/format.js";
import { h, setText } from "../ui/dom.js";

/** How near the time limit the clock starts to count down instead of up. */
const LAST_CALL_MS = 20_000;

/** A large numeral over a caption. */
export function createFigure() {
  const value = h("b");
  const caption = h("span");
  return {
    element: h("p", { class: "figure" }, value, " ", caption),
    value,

    /**
     * @param {string} numeral
     * @param {string} words
     */
    set(numeral, words) {
      setText(value, numeral);
      setText(caption, words);
    },
  };
}

/**
 * Counts up towards the time limit, then down once someone has cleared or the limit is near.
 * @param {Race} race
 */
export function createRaceClock({ startsAt, endsAt }) {
  const { element, set } = createFigure();
  element.classList.add("race-clock");
  element.classList.toggle("limited", endsAt !== null);
  element.setAttribute("role", "timer");
  const limit = endsAt === null ? "elapsed" : `limit ${formatClock(endsAt - startsAt)}`;
  let deadline = endsAt ?? Number.POSITIVE_INFINITY;

  return {
    element,

    /**
     * A deadline only comes forward, so the order in which word of it arrives does not matter.
     * @param {number | null} at
     */
    endBy(at) {
      deadline = Math.min(deadline, at ?? deadline);
    },

    /**
     * @param {Placing[]} placings
     * @param {number} now
     * @returns {number | null} the seconds that remain, while it is counting down
     */
    update(placings, now) {
      const remainingS = Math.max(0, Math.ceil((deadline - now) / 1000));
      const chasing =
        placings.some(({ timeMs }) => timeMs !== null) && placings.some((p) => p.state === "racing");
      const closing = Number.isFinite(deadline) && (chasing || deadline - now <= LAST_CALL_MS);
      const time = closing ? formatClock(remainingS * 1000) : formatClock(now - startsAt);
      element.classList.toggle("closing", closing);
      element.classList.toggle("long", time.length > "59:59".length);
      if (endsAt !== null)
        element.style.setProperty("--spent", ((now - startsAt) / (endsAt - startsAt)).toFixed(3));
      set(time, closing ? "remaining" : limit);
      return closing ? remainingS : null;
    },
  };
}
