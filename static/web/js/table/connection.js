/** @import { RoomSession } from "../net/session.js" */
/** @import { Run } from "./run.js" */

import { plural } from "../text/format.js";
import { announce } from "../ui/announce.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** Moves are always in flight for a moment. They are worth a mention once no ack has come for this long. */
const SLOW_MS = 1500;

/**
 * Says what is wrong with the connection, and covers the cards when play has moved to another tab.
 * @param {RoomSession} session
 */
export function createConnection(session) {
  const text = h("span");
  const pill = h("p", { class: "link-pill", hidden: true }, icon("offline"), text);
  const takeBack = h(
    "button",
    { type: "button", class: "button primary large", onclick: () => session.takeBack() },
    "Play here",
  );
  const cover = h(
    "div",
    { class: "moved", hidden: true },
    h("h2", null, "Play has moved to another tab"),
    h("p", { class: "soft" }, "The race goes on there, with the same cards and clock."),
    takeBack,
  );
  let trouble = "";
  let waiting = 0;
  let heardAt = 0;

  /** @param {Run | null} run */
  function diagnose(run) {
    if (session.status === "moved") return "";
    if (session.status !== "open") return "Reconnecting";
    if (waiting === 0 || performance.now() - heardAt < SLOW_MS) return "";
    return run?.stalled ? "Server busy" : "Slow connection";
  }

  return {
    pill,
    cover,

    /** @param {Run | null} run */
    render(run) {
      const nowWaiting = run?.waiting ?? 0;
      if (waiting === 0 || nowWaiting < waiting) heardAt = performance.now();
      waiting = nowWaiting;

      const moved = session.status === "moved";
      const diagnosis = diagnose(run);
      if (diagnosis !== trouble && !moved) announce(diagnosis || "Connected.");
      trouble = diagnosis;
      pill.hidden = !trouble;
      setText(text, waiting > 0 ? `${trouble} · ${plural(waiting, "move")} waiting` : `${trouble}…`);

      if (cover.hidden !== moved) return;
      cover.hidden = !moved;
      if (!moved) return;
      announce("Play has moved to another tab.", { urgent: true });
      takeBack.focus();
    },
  };
}
