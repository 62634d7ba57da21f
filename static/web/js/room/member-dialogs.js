/** @import { RoomSession } from "../net/session.js" */
/** @import { BotLevel, ClientMessage } from "../net/types.js" */

import { isMuted, setMuted } from "../chat/mute.js";
import { showPerson } from "../friends/dialogs.js";
import { request } from "../net/request.js";
import { capitalise } from "../text/format.js";
import { button, form, textInput } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { tell } from "../ui/tell.js";
import { mayReadmit, powersOver } from "./host-powers.js";

/** @type {[BotLevel, string][]} */
const BOTS = [
  ["easy", "Takes its time. Good for a first race"],
  ["medium", "A steady club player"],
  ["hard", "Quick, and seldom stuck for long"],
  ["expert", "Punishes every wrong turn"],
];

/** @param {RoomSession} session */
export function openBots(session) {
  const choices = BOTS.map(([level, about], i) => {
    const add = () => tell(session, { type: "add_bot", level }) && dialog.close();
    const pips = h(
      "span",
      { class: "strength" },
      BOTS.map((_, pip) => h("i", { class: pip <= i && "lit" })),
    );
    return button(
      "choice",
      add,
      h("span", null, h("b", null, `${capitalise(level)} bot`), " ", h("small", null, about)),
      pips,
    );
  });
  const dialog = openDialog("Add a bot", h("div", { class: "choices" }, choices));
}

/** @param {RoomSession} session */
export function openRename(session) {
  const before = session.member?.name;
  const input = textInput("Your name", { value: before, autofocus: true });

  async function save() {
    if (input.value.trim() !== before) {
      await request(session, { type: "rename", name: input.value }, () => session.member?.name !== before);
    }
    dialog.close();
  }

  const dialog = openDialog(
    "Change name",
    form("inline-form", save, input, h("button", { class: "button primary" }, "Save")),
  );
  input.select();
}

/**
 * What can be done about another person: anyone may mute them, and the host has more.
 * @param {RoomSession} session
 * @param {string} playerId
 * @param {string} name
 */
export function openMember(session, playerId, name) {
  const { room, me } = session;
  const member = room?.members.find((each) => each.playerId === playerId);
  if (!room || !member) return;
  const may = powersOver(room, me, member);
  const owning = room.ownerId === me;
  const readmitter = mayReadmit(room, me) ? "you readmit" : "the owner readmits";
  const muted = isMuted(playerId);

  /** @param {ClientMessage} message */
  const order = (message) => tell(session, message);
  /** @param {() => unknown} action */
  const closing = (action) => () => {
    dialog.close();
    action();
  };

  async function handOver() {
    const body = "They become its owner and host. Only they can hand it back.";
    if (!owning || (await confirmDialog({ title: `Hand the room to ${name}?`, body, confirm: "Hand over" })))
      order({ type: "hand_over", playerId });
  }

  async function kick() {
    const body = `Their chat is removed, and they cannot come back to this room unless ${readmitter} them.`;
    if (await confirmDialog({ title: `Remove ${name}?`, body, confirm: "Remove" }))
      order({ type: "kick", playerId });
  }

  const dialog = openDialog(
    name,
    h(
      "div",
      { class: "choices" },
      button(
        "choice",
        closing(() => setMuted(playerId, !muted)),
        muted ? "Unmute" : "Mute",
        icon(muted ? "sound" : "mute"),
      ),
      button(
        "choice",
        closing(() => showPerson(session, { playerId, name })),
        "Add as a friend, block or report",
        icon("people"),
      ),
      may.handOver &&
        button("choice", closing(handOver), owning ? "Hand over the room" : "Make host", icon("crown")),
      may.remove && button("choice", closing(kick), "Remove from room", icon("leave")),
    ),
  );
}
