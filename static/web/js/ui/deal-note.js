/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @type {Record<`${boolean | null}`, [IconName, string]>} */
const VERDICTS = {
  true: ["check", "can be cleared."],
  false: ["warning", "cannot be cleared, so whoever gets furthest wins."],
  null: ["help", "may have no solution: the solver could not tell."],
};

/** @type {(subject: Child, winnable: boolean | null, after?: string) => HTMLElement} */
export function dealNote(subject, winnable, after) {
  const [symbol, verdict] = VERDICTS[`${winnable}`];
  return h(
    "p",
    { class: winnable === false ? "note warn" : "note" },
    icon(symbol),
    h("span", null, subject, " ", verdict, after),
  );
}
