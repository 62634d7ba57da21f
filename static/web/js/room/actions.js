/** @import { View, Visit } from "../net/types.js" */

import { findGame, isRunning, raceTerms, seated } from "../text/describe.js";
import { announce } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { avatar } from "../ui/people.js";
import { singleTap } from "../ui/single-tap.js";
import { tell } from "../ui/tell.js";
import { onRoom } from "./on-room.js";
import { outlook, rivalAwaits } from "./outlook.js";
import { seatControls } from "./seat-link.js";

const TICK_MS = 200;
const FACES = 4;

/**
 * What the next race is waiting for, and what I can do about it.
 * @param {Visit} visit
 * @param {"Ready" | "Rematch"} readyLabel
 * @returns {View}
 */
export function createActions({ session }, readyLabel) {
  const rematch = readyLabel === "Rematch";
  const faces = h("span", { class: "faces" });
  const next = h("small", { class: "up-next", hidden: !rematch });
  const status = h("span", { role: "status" });
  const countdown = h("b", { class: "auto-start", role: "timer" });
  const ready = button("large ready", toggleReady(session));
  const startRace = singleTap(() => tell(session, { type: "start" }));
  const start = button("large", startRace, rematch ? "Start now" : "Start race");
  const { sit, stand, join } = seatControls(session);

  function draw() {
    const { room, member, watching } = session;
    if (!room) return;
    const racing = member?.role === "racer" && !watching;
    const hadFocus = [sit, stand].some((each) => each === document.activeElement);
    setText(status, outlook(room, member));
    setText(next, `Next: ${findGame(room.game).name} · ${raceTerms(room).deal}`);
    const eager = seated(room).filter((racer) => racer.ready && !racer.bot);
    fill(
      faces,
      eager.slice(0, FACES).map((racer) => avatar(racer, seated(room))),
    );
    const awaited = rematch && racing && rivalAwaits(room, member);
    setText(ready, member?.ready ? "Cancel" : awaited ? "Race now" : readyLabel);
    if (rematch) setText(start, awaited ? "Race now" : "Start now");
    ready.ariaLabel = member?.ready ? `Cancel ${readyLabel.toLowerCase()}` : null;
    ready.classList.toggle("primary", !member?.ready);
    const hosting = room.hostId === member?.playerId;
    // Bots are always ready, so with no other rival the two buttons would do the same.
    const rivals = seated(room).filter((racer) => racer !== member);
    const onlyBots = racing && rivals.length > 0 && rivals.every(({ bot }) => bot);
    const startOnly = hosting && (room.hostStarts === true || (onlyBots && !rematch && !member.ready));
    ready.hidden = !racing || startOnly;
    start.hidden = !hosting || (!startOnly && (onlyBots || awaited) && rematch && !member.ready);
    start.classList.toggle("primary", startOnly || awaited);
    start.title = onlyBots ? "" : "Start without waiting for anyone";
    sit.hidden = watching || member?.role !== "watcher" || member.waiting;
    stand.hidden = watching || !(racing || member?.waiting);
    join.hidden = member ? !watching || member.role === "racer" : room.locked;
    if (hadFocus) (sit.hidden ? stand : sit).focus();
    tick();
  }

  function tick() {
    const at = session.room?.autoStartAt;
    const text = at ? `Starting in ${Math.max(1, Math.ceil((at - session.now()) / 1000))}` : "";
    if (text && !countdown.textContent) announce(`${text} seconds`);
    setText(countdown, text);
  }

  const stop = session.on("room", draw);
  const timer = setInterval(tick, TICK_MS);
  draw();
  return {
    element: h(
      "div",
      { class: "room-actions" },
      faces,
      h("p", null, countdown, status, next),
      stand,
      h("div", { class: "row" }, start, ready, sit, join),
    ),
    destroy() {
      stop();
      clearInterval(timer);
    },
  };
}

/**
 * A second way to get ready, for beside the chat on a screen that cannot show both at once.
 * @param {Visit} visit
 */
export function readyShortcut(visit) {
  const { session } = visit;
  const element = button("small ready-shortcut", toggleReady(session));
  onRoom(visit, (room) => {
    const { member, watching } = session;
    element.hidden = watching || member?.role !== "racer" || isRunning(room) || Boolean(room.cup);
    element.ariaPressed = String(Boolean(member?.ready));
    element.classList.toggle("primary", !member?.ready);
    fill(element, member?.ready && icon("check"), "I’m ready");
  });
  return element;
}

/** @param {Visit["session"]} session */
export function toggleReady(session) {
  return singleTap(() => tell(session, { type: "ready", ready: !session.member?.ready }));
}
