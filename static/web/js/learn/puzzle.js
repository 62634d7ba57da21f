/** @import { View } from "../net/types.js" */
/** @import { Puzzle, Subject } from "./course.js" */

import { amountOf } from "../text/tally.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { createSandbox } from "./sandbox.js";

/**
 * A few piles to clear, which explain themselves once they are cleared or stuck.
 * @param {string} name
 * @param {Puzzle} puzzle
 * @param {Subject} subject
 * @returns {View}
 */
export function createPuzzle(name, puzzle, subject) {
  const { trap, why } = puzzle;
  const sandbox = createSandbox(puzzle, subject, show);
  const status = h("p", { role: "status" });
  const again = button("small", sandbox.restart, "Reset");
  const element = h(
    "div",
    { class: "puzzle felt on-felt", role: "group", "aria-label": `Puzzle: ${name}` },
    h(
      "div",
      { class: "puzzle-table", "--piles": sandbox.run.piles.length },
      sandbox.element,
      h("span", { class: "puzzle-seal" }, icon("check")),
    ),
    h("div", { class: "puzzle-foot" }, status, again),
  );

  /** @param {string} fault */
  function show(fault) {
    const { state, deadEnd, line, left } = sandbox.run;
    const cleared = state === "cleared";
    element.dataset.state = cleared ? "cleared" : deadEnd ? "stuck" : "open";
    again.setAttribute("aria-disabled", String(line.length === 0));
    if (fault) fill(status, fault);
    else if (cleared || deadEnd) fill(status, h("b", null, cleared ? "Cleared." : "Dead end."), ` ${why}`);
    else if (line.length > 0) fill(status, `${amountOf(subject.game.id, left)} left.`);
    else
      fill(
        status,
        h("b", null, "Try it."),
        ` Clear these cards, ${trap ? "and mind what you play first" : "as fast as you can"}.`,
      );
  }

  show("");
  return { element, destroy: sandbox.destroy };
}
