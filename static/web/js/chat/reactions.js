/** @import { RoomSession } from "../net/session.js" */
/** @import { Reaction } from "../net/types.js" */

import { getPref } from "../state/prefs.js";
import { seated } from "../text/describe.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { avatar, displayName } from "../ui/people.js";
import { tell } from "../ui/tell.js";
import { isMuted } from "./mute.js";

const SHOWN_MS = 3000;
const SHOWN_AT_ONCE = 4;

/** @type {Record<Reaction, string>} */
const WORDS = { gg: "GG", clap: "Bravo", fire: "Hot", wow: "Wow", laugh: "Haha", oops: "Oops" };

/** @param {RoomSession} session */
export function reactionButtons(session) {
  return h(
    "div",
    { class: "reaction-buttons", role: "group", "aria-label": "Reactions" },
    /** @type {Reaction[]} */ (Object.keys(WORDS)).map((reaction) =>
      button("small", () => tell(session, { type: "react", reaction }), WORDS[reaction]),
    ),
  );
}

/**
 * Reactions, which show for a moment under the header, clear of its buttons.
 * @param {RoomSession} session
 * @param {AbortSignal} signal
 */
export function reactionBubbles(session, signal) {
  const element = h("div", { class: "reaction-bubbles", "aria-live": "polite" });
  const stop = session.on("reaction", ({ playerId, reaction }) => {
    const { room } = session;
    const sender = room?.members.find((member) => member.playerId === playerId);
    if (!room || !sender || !WORDS[reaction] || getPref("chatMuted") || isMuted(playerId)) return;
    const name = h("bdi", { class: "clip" }, displayName(sender, room.members));
    const bubble = h("p", null, avatar(sender, seated(room)), name, " ", h("b", null, `${WORDS[reaction]}!`));
    if (element.children.length >= SHOWN_AT_ONCE) element.firstChild?.remove();
    element.append(bubble);
    setTimeout(() => bubble.remove(), SHOWN_MS);
  });
  signal.addEventListener("abort", stop);
  return element;
}
