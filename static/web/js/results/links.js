/** @import { IconName } from "../ui/icons.js" */
/** @import { Result } from "../net/types.js" */
import { addressOf } from "../boards/query.js";
import { isOneAttempt } from "../net/traits.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * Where a finished race leads. A sealed deal stays closed to others, and practice is not a whole deal.
 * @param {Result} result
 * @param {string | null} me
 * @param {boolean} [closed] Whether this was a rerun of a deal that is still sealed.
 */
export function raceLinks({ raceId, game, mode, dealCode, standings }, me, closed = false) {
  const open = !closed && !isOneAttempt(mode) && mode !== "practice";
  const raced = standings.some(({ playerId, absent }) => playerId === me && !absent);
  /** @type {(href: string, symbol: IconName, text: string) => HTMLElement} */
  const link = (href, symbol, text) => h("a", { class: "button", href }, icon(symbol), text);
  return h(
    "nav",
    { class: "race-links", "aria-label": "This race" },
    link(`/races/${raceId}`, "eye", "Review"),
    open && dealCode && link(addressOf({ game, board: "deal", dealCode }), "trophy", "Deal’s times"),
    open && raced && link(`/challenge/${raceId}/${me}`, "ghost", "Challenge a friend"),
  );
}
