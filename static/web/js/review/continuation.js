/** @import { Replay } from "./replay.js" */

import { plural } from "../text/format.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { playName, startOf } from "./words.js";

/**
 * Offers to show how the followed run could have been won. A run that was cleared has no such offer.
 * @param {Replay} replay
 * @param {() => void} reveal brings the board into view
 */
export function continuationOffer(replay, reveal) {
  const { continuation } = replay.run;
  if (!continuation) return null;
  const length = plural(continuation.line.length, playName(replay.game));
  const show = () => {
    replay.showContinuation(0);
    reveal();
  };
  return h(
    "div",
    { class: "continuation" },
    h("p", null, `From ${startOf(continuation)}, it could have been cleared in ${length}.`),
    button("solid", show, icon("play"), "Show how"),
  );
}
