/** @import { RoomSession } from "../net/session.js" */

import { ensurePlayer } from "../app/identity.js";
import { navigate } from "../app/router.js";
import { explain } from "../net/api.js";
import { tell } from "../room/tell.js";
import { getPref, onPref, setPref } from "../state/prefs.js";
import { seated } from "../text/describe.js";
import { button, form, textInput } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { avatar, displayName } from "../ui/people.js";
import { toast } from "../ui/toast.js";
import { isMuted } from "./mute.js";
import { reactionButtons } from "./reactions.js";

const MAX_LENGTH = 300;
const NEAR_END_PX = 48;

/** @type {WeakMap<RoomSession, HTMLInputElement>} So that a half-typed line outlives the panel it was begun in. */
const latestInput = new WeakMap();

/** @type {WeakMap<RoomSession, number>} The last line that was seen, in the lounge's panel or the table's. */
const readUpTo = new WeakMap();

/**
 * The chat panel, and a shortcut to it that counts unread lines for screens where it is out of sight.
 * @param {RoomSession} session
 * @param {HTMLElement} [tool] Goes in the panel's header.
 */
export function createChat(session, tool) {
  const log = h("div", { class: "chat-log", role: "log", "aria-label": "Chat messages", tabindex: 0 });
  const hush = h("p", { class: "chat-hush" });
  const mute = button("quiet small", () => setPref("chatMuted", !getPref("chatMuted")));
  const input = textInput("Message", {
    placeholder: "Say something",
    maxlength: MAX_LENGTH,
    enterkeyhint: "send",
  });
  input.value = latestInput.get(session)?.value ?? "";
  latestInput.set(session, input);
  const send = h("button", { class: "button solid square", "aria-label": "Send" }, icon("send"));
  const voice = h(
    "div",
    { class: "chat-voice" },
    reactionButtons(session),
    form("inline-form", say, input, send),
  );
  const enter = button("", join, "Join the chat");
  const element = h(
    "section",
    { class: "panel chat", "aria-label": "Chat" },
    h("header", null, h("h2", null, "Chat"), tool, mute),
    h("div", { class: "chat-body" }, log, hush),
    voice,
    enter,
  );
  const unread = h("b", { class: "unread" });
  const shortcut = button("quiet tool chat-shortcut", reveal, icon("chat"), h("span", null, "Chat"), unread);

  let inSight = false;
  let following = true;

  function say() {
    const text = input.value.trim();
    if (!text || !tell(session, { type: "say", text })) return;
    input.value = "";
    following = true;
  }

  function join() {
    ensurePlayer().then(
      () => navigate(location.pathname),
      (error) => toast(explain(error)),
    );
  }

  function reveal() {
    element.scrollIntoView({ block: "end" });
    log.focus({ preventScroll: true });
  }

  function draw() {
    const { room } = session;
    if (!room) return;
    const muted = getPref("chatMuted");
    const lines = muted ? [] : session.chat.filter(({ playerId }) => !isMuted(playerId));
    const company = [...room.members, ...lines];
    // A line is drawn once, since the log would read a redrawn one aloud again.
    syncList(
      log,
      lines.map((line) => ({ key: String(line.id), line })),
      ({ line }) =>
        h(
          "p",
          null,
          avatar(line, seated(room)),
          h(
            "span",
            null,
            h("b", null, h("bdi", null, displayName(line, company))),
            " ",
            h("bdi", { translate: "yes" }, line.text),
          ),
        ),
    );
    setText(
      hush,
      muted ? "Chat and reactions are muted." : lines.length ? "" : "Nobody has said a word yet.",
    );
    voice.hidden = muted || !session.member;
    enter.hidden = muted || session.me !== null || room.locked;
    keepAtEnd();

    const last = lines.at(-1);
    if (inSight && last) readUpTo.set(session, last.id);
    const read = readUpTo.get(session) ?? 0;
    const count = lines.filter(({ id, playerId }) => id > read && playerId !== session.me).length;
    setText(unread, count > 9 ? "9+" : count ? String(count) : "");
  }

  function drawMute() {
    const muted = getPref("chatMuted");
    fill(mute, icon(muted ? "sound" : "mute"), muted ? "Unmute" : "Mute");
    mute.setAttribute("aria-label", muted ? "Unmute chat" : "Mute chat");
    draw();
  }

  function keepAtEnd() {
    if (following) log.scrollTop = log.scrollHeight;
  }

  log.addEventListener("scroll", () => {
    following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX;
  });
  const sight = new IntersectionObserver((entries) => {
    inSight = entries.some(({ isIntersecting }) => isIntersecting);
    draw();
  });
  sight.observe(log);
  const stops = [
    session.on("chat", draw),
    session.on("room", draw),
    onPref("chatMuted", drawMute),
    onPref("mutedPlayers", draw),
  ];
  drawMute();

  return {
    element,
    shortcut,
    destroy() {
      sight.disconnect();
      for (const stop of stops) stop();
    },
  };
}
