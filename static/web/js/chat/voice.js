/** @import { RoomSession } from "../net/session.js" */
/** @import { Composer } from "./composer.js" */

import { ApiError } from "../net/api.js";
import { form, iconButton, textInput } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { MOST_WAITING } from "./composer.js";
import { reactionButtons } from "./reactions.js";

/** The server's limit. It is not the field's `maxlength`, which would cut a pasted line short without a word. */
const MAX_LENGTH = 300;

/** @type {Record<string, string>} What a room's `chat` rules out, if anything. */
export const CHAT_LIMITS = {
  reactions: "This room allows only reactions.",
  off: "Chat is off in this room.",
};

/**
 * The player's part of a chat panel: the reactions and the message box, and a list of the lines still on their way.
 * @param {RoomSession} session
 * @param {Composer} composer
 * @param {() => void} onSend
 */
export function createVoice(session, composer, onSend) {
  const unsent = h("ul", { class: "chat-unsent", "aria-label": "Not sent yet" });
  /** @type {HTMLInputElement} */
  const input = textInput("Message", {
    placeholder: "Say something",
    enterkeyhint: "send",
    oninput: () => composer.type(input.value),
  });
  const send = h("button", { class: "button solid square", "aria-label": "Send" }, icon("send"));
  const reactions = reactionButtons(session);
  const box = form("inline-form", say, input, send);
  const limit = h("p", { class: "note", role: "status" });

  function say() {
    const { length } = [...composer.draft.trim()];
    if (length > MAX_LENGTH)
      throw new ApiError("bad_request", `A line can have ${MAX_LENGTH} characters, and this has ${length}.`);
    if (!composer.send())
      throw new ApiError("rate_limited", `You already have ${MOST_WAITING} lines waiting.`);
    onSend();
  }

  /** @param {string} key */
  function edit(key) {
    composer.edit(key);
    input.focus();
  }

  function draw() {
    if (input.value !== composer.draft) input.value = composer.draft;
    const mode = session.room?.chat ?? "on";
    reactions.hidden = mode === "off";
    // A line that is being typed stays in sight.
    box.hidden = mode !== "on" && !composer.draft && document.activeElement !== input;
    // An empty log says it already.
    setText(limit, session.chat.length > 0 ? (CHAT_LIMITS[mode] ?? "") : "");
    limit.hidden = !limit.textContent;
    const link = session.status === "open" ? "Sending…" : "Waiting for a connection…";
    const rows = composer.unsent.map(({ key, text, reason, refused }) => ({
      key,
      text,
      refused,
      state: refused ? reason : [reason, link].filter(Boolean).join(" "),
      // A screen reader is not read every line twice.
      routine: !reason && session.status === "open",
    }));
    syncList(unsent, rows, ({ key, text, refused, state, routine }) =>
      h(
        "li",
        { "data-routine": routine, "aria-live": routine ? "off" : null },
        h("span", null, h("bdi", null, text), " ", h("small", null, state)),
        refused && iconButton("edit", "Edit this line", () => edit(key)),
      ),
    );
  }

  const stops = [
    composer.on("change", draw),
    session.on("status", draw),
    session.on("room", draw),
    session.on("chat", draw),
    session.on("chat_edit", draw),
  ];
  draw();
  return {
    unsent,
    element: h("div", { class: "chat-voice" }, reactions, limit, box),
    input,
    destroy() {
      for (const stop of stops) stop();
    },
  };
}
