export const DOUBLE_TAP_MS = 400;
/** A finger does not land twice on the same pixel. */
const SAME_SPOT_PX = 32;

/** @type {MouseEvent[]} The page's last two clicks, latest first. */
let taps = [];

globalThis.addEventListener?.("click", (tap) => (taps = [tap, taps[0]]), { capture: true });

/**
 * Guards an action against the second half of a double tap, whose first half may have put it under the finger: Ready
 * turns into Cancel, and a dialog opens with its answer in that spot. A press by a key is always meant.
 * @param {() => unknown} act
 */
export function singleTap(act) {
  return () => {
    const [tap, before] = taps;
    if (!before || !isDoubleTap(before, tap)) act();
  };
}

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isDoubleTap(first, second) {
  const apart = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  const byPointer = second.detail > 0;
  return byPointer && second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && apart < SAME_SPOT_PX;
}
