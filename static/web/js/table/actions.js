/** @import { Mode } from "../net/types.js" */
/** @import { Stakes } from "./questions.js" */
/** @import { Run } from "./run.js" */

import { capitalise } from "../text/format.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { KEYS, keyLabel } from "./keys.js";
import { unranks } from "./questions.js";

export const ACTIONS = /** @type {const} */ (["undo", "restart", "hint", "rescue", "resign"]);

/** @typedef {(typeof ACTIONS)[number]} ActionName */

/** @type {Partial<Record<Mode, string>>} How long a game with no time limit waits for its player. */
const KEPT_FOR = { solo: "90 days", ghost: "a day", practice: "a day" };

/**
 * The action buttons. One that cannot be used keeps its place and its focus, and says why when pressed.
 * @param {Mode} mode
 * @param {(action: ActionName) => void} onPress
 */
export function createActions(mode, onPress) {
  const buttons = ACTIONS.map((action) => {
    const cost = h("span", { class: "action-cost", "aria-hidden": true });
    const warning = h("span", { class: "action-name action-cost", "aria-hidden": true });
    const button = h(
      "button",
      {
        type: "button",
        class: "button action",
        "data-action": action,
        "aria-keyshortcuts": KEYS[action],
        onclick: () => onPress(action),
      },
      icon(action === "resign" ? "flag" : action),
      h("span", { class: "action-name" }, capitalise(action)),
      cost,
      warning,
      h("kbd", { "aria-hidden": true }, keyLabel(action)),
    );
    return { action, button, cost, warning };
  });

  return {
    element: h(
      "div",
      { class: "actions", role: "group", "aria-label": "Actions" },
      buttons.map(({ button }) => button),
      laterLink(mode),
    ),

    /**
     * @param {Run | null} run
     * @param {Stakes} stakes
     */
    render(run, stakes) {
      /** @type {Partial<Record<ActionName, number>>} */
      const freezes = { hint: run?.hintFreezeMs, rescue: run?.rescueFreezeMs };
      for (const { action, button, cost, warning } of buttons) {
        const off = action === "hint" && stakes.rated;
        const allowed = !off && (run?.allows({ action }) ?? false);
        button.setAttribute("aria-disabled", String(!allowed));
        button.classList.toggle(
          "solid",
          allowed && !!run?.deadEnd && action !== "hint" && action !== "resign",
        );

        const seconds = (freezes[action] ?? 0) / 1000;
        if (seconds === 0) continue;
        setText(cost, off ? "off" : `${seconds} s`);
        const unranking = !off && unranks(action, stakes);
        setText(warning, unranking ? "unranks" : "");
        const price = `Freezes you for ${seconds} seconds${unranking ? ", and keeps your time off the leaderboards" : ""}`;
        button.title = off ? "Off in rated races" : price;
      }
    },
  };
}

/** @param {Mode} mode */
function laterLink(mode) {
  if (!KEPT_FOR[mode]) return null;
  const onclick = () =>
    toast(`Your game is kept for ${KEPT_FOR[mode]} from its start, and its clock runs on.`);
  return h(
    "a",
    { href: "/", class: "button action", title: "Leave this game and finish it later", onclick },
    icon("leave"),
    h("span", { class: "action-name" }, "Later"),
  );
}

/**
 * Why an action is not to be had, where the table does not already show it.
 * @param {ActionName} action
 * @param {Run} run
 */
export function whyNot(action, run) {
  if (!run.free) return "";
  if (action === "undo" || action === "restart") return "You are at the opening position.";
  if (action === "rescue" && !run.deadEnd) {
    const open = run.plays.some((match) => match.length === 2);
    return `A rescue is for dead ends, and ${open ? "a pair is still open" : "cards can still be removed"}.`;
  }
  return `A ${action} needs the server, which is out of reach.`;
}
