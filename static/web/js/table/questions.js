// What a racer is asked before an action that spends something for good.
/** @import { Mode } from "../net/types.js" */
/** @import { ActionName } from "./actions.js" */
import { isSolo } from "../net/traits.js";

/**
 * @typedef {object} Stakes
 * @property {Mode} mode
 * @property {boolean} rated
 * @property {boolean} ranked Whether a clear would still count for the boards.
 */

/**
 * @param {ActionName} action
 * @param {Stakes} stakes
 * @returns {{ title: string, body: string, confirm: string, cancel: string } | null} Null if it needs no asking.
 */
export function questionBefore(action, stakes) {
  const cancel = "Keep racing";
  if (action === "resign")
    return { title: "Resign this race?", body: costOfResigning(stakes), confirm: "Resign", cancel };
  if (!unranks(action, stakes) || stakes.mode !== "daily") return null;
  return {
    title: `Take a ${action}?`,
    body: `A ${action} keeps your time off this daily’s leaderboard, and there is no second try.`,
    confirm: `Take a ${action}`,
    cancel,
  };
}

/**
 * @param {ActionName} action
 * @param {Stakes} stakes
 */
export function unranks(action, { ranked }) {
  return ranked && (action === "hint" || action === "rescue");
}

/** @param {Stakes} stakes */
function costOfResigning({ mode, rated }) {
  if (mode === "daily") return "Your attempt ends here, and there is no second try at this daily.";
  if (mode === "cup")
    return "Your attempt ends here, placed by the furthest you got. There is no second try.";
  if (isSolo(mode)) return "Your run ends here, with the deal not cleared.";
  return `Your run ends here, and you are placed${rated ? " and rated" : ""} by the furthest you got.`;
}
