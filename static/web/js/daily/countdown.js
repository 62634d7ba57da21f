/** @import { Daily, View } from "../net/types.js" */
import { ServerClock } from "../net/clock.js";
import { formatTimeOfDay, formatWait } from "../text/dates.js";
import { h, setText } from "../ui/dom.js";

const TICK_MS = 250;

/**
 * The wait for the next deal, by the server's clock, and when that is where the player lives.
 * @param {Pick<Daily, "nextAt" | "now">} daily
 * @param {() => void} onDue Called once, when the wait is over.
 * @returns {View}
 */
export function createCountdown({ nextAt, now }, onDue) {
  const clock = new ServerClock();
  clock.observe(now);
  const wait = h("b", { role: "timer" }, formatWait(nextAt - now));
  let lastWall = Date.now();
  let lastNow = clock.now();

  const timer = setInterval(() => {
    // The page's monotonic clock stands still while a device sleeps, and the wall clock does not.
    const slept = Date.now() - lastWall - (clock.now() - lastNow);
    if (slept > 1000) clock.observe(clock.now() + slept);
    [lastWall, lastNow] = [Date.now(), clock.now()];
    setText(wait, formatWait(nextAt - lastNow));
    if (lastNow < nextAt) return;
    clearInterval(timer);
    onDue();
  }, TICK_MS);

  return {
    element: h(
      "p",
      { class: "daily-countdown" },
      h("small", null, "Next deal in"),
      wait,
      h("small", null, `at ${formatTimeOfDay(nextAt)} your time`),
    ),
    destroy: () => clearInterval(timer),
  };
}
