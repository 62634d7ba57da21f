/** @import { Run } from "./run.js" */

import { capitalise } from "../text/format.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { KEYS, keyLabel } from "./keys.js";

export const ACTIONS = /** @type {const} */ (["undo", "restart", "hint", "rescue", "resign"]);

/** @typedef {(typeof ACTIONS)[number]} ActionName */

/**
 * The action buttons. One that cannot be used keeps its place and its focus, and says why when pressed.
 * @param {{ hints: boolean, keeps: boolean }} race whether it allows hints, and can be left for later
 * @param {(action: ActionName) => void} onPress
 */
export function createActions({ hints, keeps }, onPress) {
  const buttons = ACTIONS.map((action) => {
    const cost = h("span", { class: "action-cost", "aria-hidden": true });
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
      h("kbd", { "aria-hidden": true }, keyLabel(action)),
    );
    return { action, button, cost };
  });

  return {
    element: h(
      "div",
      { class: "actions", role: "group", "aria-label": "Actions" },
      buttons.map(({ button }) => button),
      keeps && laterLink(),
    ),

    /** @param {Run | null} run */
    render(run) {
      /** @type {Partial<Record<ActionName, number>>} */
      const freezes = { hint: run?.hintFreezeMs, rescue: run?.rescueFreezeMs };
      for (const { action, button, cost } of buttons) {
        const off = action === "hint" && !hints;
        const allowed = !off && (run?.allows({ action }) ?? false);
        button.setAttribute("aria-disabled", String(!allowed));
        button.classList.toggle(
          "solid",
          allowed && !!run?.deadEnd && action !== "hint" && action !== "resign",
        );

        const seconds = (freezes[action] ?? 0) / 1000;
        if (seconds === 0) continue;
        setText(cost, off ? "off" : `${seconds} s`);
        button.title = off ? "Off in rated races" : `Freezes you for ${seconds} seconds`;
      }
    },
  };
}

function laterLink() {
  const onclick = () => toast("Your game is kept, and its clock runs on. Pick it up here any time.");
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
