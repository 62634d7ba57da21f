/** @import { Race } from "../types.js" */
/** @import { Placing } from "./standings.js" */
import { h, setText } from "../dom.js";
import { formatClock } from "../format.js";

/** How near the time limit the clock starts to count down instead of up. */
const LAST_CALL_MS = 20_000;

/** The most that a first clear can leave on the clock, with a second for the clocks to differ by. */
const CLOSING_MS = 61_000;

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

/** Counts up from the start, then down once someone has cleared or the limit is near. */
export function createRaceClock() {
  const { element, set } = createFigure();
  element.classList.add("race-clock");
  element.setAttribute("role", "timer");

  return {
    element,

    /**
     * @param {Race} race
     * @param {Placing[]} placings
     * @param {number} now
     * @returns {number | null} the seconds that remain, while it is counting down
     */
    update({ startsAt, endsAt }, placings, now) {
      const remainingS = Math.max(0, Math.ceil((endsAt - now) / 1000));
      const chasing =
        placings.some(({ timeMs }) => timeMs !== null) && placings.some((p) => p.state === "racing");
      // Word of a clear can arrive before the new deadline does.
      const closing = endsAt - now <= (chasing ? CLOSING_MS : LAST_CALL_MS);
      element.classList.toggle("closing", closing);
      if (closing) set(formatClock(remainingS * 1000), "remaining");
      else set(formatClock(now - startsAt), "elapsed");
      return closing ? remainingS : null;
    },
  };
}
