/** @import { RoomSession } from "../net/session.js" */
/** @import { ChatLine } from "../net/types.js" */
/** @import { SavedChat } from "./composer.js" */

import { ensurePlayer } from "../app/identity.js";
import { navigate } from "../app/router.js";
import { showPerson } from "../friends/dialogs.js";
import { explain } from "../net/api.js";
import { getPref, onPref, setPref } from "../state/prefs.js";
import { Recent } from "../state/recent.js";
import { currentPath } from "../state/site.js";
import { seated } from "../text/describe.js";
import { button } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { avatar, displayName } from "../ui/people.js";
import { toast } from "../ui/toast.js";
import { Composer } from "./composer.js";
import { isMuted } from "./mute.js";
import { CHAT_LIMITS, createVoice } from "./voice.js";

const NEAR_END_PX = 48;
const ROOMS_KEPT = 8;

/** @type {Recent<SavedChat>} */
const savedChats = new Recent("chat", ROOMS_KEPT);

/** @type {WeakMap<RoomSession, Composer>} The lounge's panel and the table's share one. */
const composers = new WeakMap();

/**
 * The chat panel, and a shortcut to it that counts unread lines for screens where it is out of sight.
 * @param {RoomSession} session
 * @param {HTMLElement} [tool] Goes in the panel's header.
 */
export function createChat(session, tool) {
  const hush = h("p", { class: "chat-hush" });
  const mute = button("quiet small", () => setPref("chatMuted", !getPref("chatMuted")));
  const composer =
    composers.get(session) ?? new Composer(session, savedChats.slot(`${session.code}.${session.me}`));
  composers.set(session, composer);
  const voice = createVoice(session, composer, () => (following = true));
  const said = h("div");
  const log = h(
    "div",
    { class: "chat-log", role: "log", "aria-label": "Chat messages", tabindex: 0 },
    said,
    voice.unsent,
  );
  const enter = button("", join, "Join the chat");
  const element = h(
    "section",
    { class: "panel chat", "aria-label": "Chat" },
    h("header", null, h("h2", null, "Chat"), tool, mute),
    h("div", { class: "chat-body" }, log, hush),
    voice.element,
    enter,
  );
  const unread = h("b", { class: "unread" });
  const shortcut = button("quiet tool chat-shortcut", reveal, icon("chat"), h("span", null, "Chat"), unread);

  let inSight = false;
  let following = true;

  function join() {
    ensurePlayer().then(
      () => navigate(currentPath()),
      (error) => toast(explain(error)),
    );
  }

  function reveal() {
    element.scrollIntoView({ block: "end" });
    log.focus({ preventScroll: true });
  }

  /**
   * Someone else's name opens what can be done about them.
   * @param {ChatLine} line
   * @param {string} name
   */
  function speaker({ playerId, id }, name) {
    const label = h("b", null, h("bdi", null, name));
    if (playerId === session.me) return label;
    const onclick = () => showPerson(session, { playerId, name }, id);
    return h("button", { type: "button", class: "speaker", "aria-haspopup": "dialog", onclick }, label);
  }

  /**
   * Tab stops only at each person's latest line.
   * @param {ChatLine[]} lines
   */
  function keepOneTabStopEach(lines) {
    const latest = new Map(lines.map(({ playerId }, i) => [playerId, i]));
    for (const [i, { playerId }] of lines.entries()) {
      const name = said.children[i].querySelector("button");
      if (name) name.tabIndex = latest.get(playerId) === i ? 0 : -1;
    }
  }

  function draw() {
    const { room } = session;
    if (!room) return;
    const muted = getPref("chatMuted");
    const blocked = getPref("blockedPlayers");
    const lines = muted
      ? []
      : session.chat.filter(({ playerId }) => !isMuted(playerId) && !blocked.includes(playerId));
    const company = [...room.members, ...lines];
    // A line is drawn once, since the log would read a redrawn one aloud again.
    syncList(
      said,
      lines.map((line) => ({ key: String(line.id), line })),
      ({ line }) =>
        h(
          "p",
          null,
          avatar(line, seated(room)),
          h(
            "span",
            null,
            speaker(line, displayName(line, company)),
            " ",
            h("bdi", { translate: "yes" }, line.text),
          ),
        ),
    );
    keepOneTabStopEach(lines);
    setText(
      hush,
      muted
        ? "Chat and reactions are muted."
        : lines.length + composer.unsent.length
          ? ""
          : (CHAT_LIMITS[room.chat ?? "on"] ?? "Nobody has said a word yet."),
    );
    voice.unsent.hidden = muted;
    voice.element.hidden = muted || !session.member;
    enter.hidden = muted || session.me !== null || room.locked || room.chat === "off";
    keepAtEnd();

    const last = lines.at(-1);
    if (inSight && last) composer.markRead(last.id);
    const count = lines.filter(
      ({ id, playerId }) => id > composer.readUpTo && playerId !== session.me,
    ).length;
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
    composer.on("change", draw),
    session.on("chat", draw),
    session.on("chat_edit", draw),
    session.on("status", draw),
    session.on("room", draw),
    onPref("chatMuted", drawMute),
    onPref("mutedPlayers", draw),
    onPref("blockedPlayers", draw),
  ];
  drawMute();

  return {
    element,
    shortcut,
    input: voice.input,
    destroy() {
      voice.destroy();
      sight.disconnect();
      for (const stop of stops) stop();
    },
  };
}
