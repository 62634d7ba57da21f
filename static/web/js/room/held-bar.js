/** @import { Mode, OpenRoom } from "../net/types.js" */

import { navigate } from "../app/router.js";
import { isOneAttempt } from "../net/traits.js";
import { isRunning, roomName } from "../text/describe.js";
import { button, iconButton } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toggleReady } from "./actions.js";
import { heldStatus } from "./held-status.js";

const TICK_MS = 200;
const LEAVING_ATTEMPT = {
  body: "This is your one attempt, and its clock runs on while you race. You can resume it from the home page.",
  confirm: "Go to the race",
  cancel: "Stay",
};

/**
 * The bar that stands in for a held room: what it is doing, and the ways back in and out.
 * @param {OpenRoom} open
 * @param {() => void} onLeave
 * @param {AbortSignal} signal
 */
export function createHeldBar({ session, invitation }, onLeave, signal) {
  const href = `/r/${session.code}`;
  const name = h("b", { class: "clip", translate: "no" });
  const status = h("span", { role: "status" });
  const timer = h("span", { role: "timer" });
  const ready = button("small", toggleReady(session));
  const race = h("a", { class: "button primary small", href, onclick: askIfInAttempt }, "Race");
  const element = h(
    "aside",
    { class: "held-bar on-felt", "aria-label": "Your room" },
    h(
      "a",
      { class: "held-room", href, onclick: askIfInAttempt },
      icon("back"),
      h("span", { class: "visually-hidden" }, "Return to "),
      name,
      h("small", null, status, " ", timer),
    ),
    ready,
    race,
    iconButton("leave", "Leave room", onLeave),
  );

  /** @param {Event} event */
  async function askIfInAttempt(event) {
    const mode = document.querySelector(".table:not(.finished)")?.getAttribute("data-mode");
    if (!mode || !isOneAttempt(/** @type {Mode} */ (mode))) return;
    event.preventDefault();
    const title = `Leave ${mode === "daily" ? "the daily" : "this round"} for the race?`;
    if (await confirmDialog({ ...LEAVING_ATTEMPT, title })) navigate(href);
  }

  function draw() {
    const { member } = session;
    const room = session.room ?? invitation.room;
    const { text, seconds, urgent } = heldStatus(session);
    setText(name, roomName(room));
    setText(status, text);
    setText(timer, String(seconds ?? ""));
    element.classList.toggle("urgent", urgent);
    race.hidden = !urgent;
    const startsIt = room.hostStarts === true && room.hostId === session.me;
    ready.hidden = member?.role !== "racer" || isRunning(room) || startsIt || Boolean(room.cup);
    const pressed = String(Boolean(member?.ready));
    if (ready.ariaPressed === pressed) return;
    ready.ariaPressed = pressed;
    ready.classList.toggle("solid", !member?.ready);
    fill(ready, member?.ready && icon("check"), "Ready");
  }

  session.on("room", draw, signal);
  const ticker = setInterval(draw, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));
  draw();
  return element;
}
