/** @import { RoomSession } from "../net/session.js" */
/** @import { Reaction } from "../net/types.js" */

import { isMuted } from "../chat/mute.js";
import { getPref } from "../state/prefs.js";
import { announce } from "../ui/announce.js";
import { h } from "../ui/dom.js";
import { displayName } from "../ui/people.js";

/** @type {Record<Reaction, string>} */
const WORDS = { gg: "GG", clap: "Bravo", fire: "Hot", wow: "Wow", laugh: "Haha", oops: "Oops" };

const LINGER_MS = 2600;

/**
 * Shows the latest reaction for a moment.
 * @param {RoomSession} session
 * @param {() => boolean} atLeisure whether it can be spoken without talking over the cards
 */
export function createReactions(session, atLeisure) {
  const element = h("div", { class: "race-reactions", "aria-hidden": true });
  const destroy = session.on("reaction", ({ playerId, reaction }) => {
    const members = session.room?.members ?? [];
    const sender = members.find((member) => member.playerId === playerId);
    if (!sender || getPref("chatMuted") || isMuted(playerId)) return;
    const bubble = h(
      "p",
      null,
      h("bdi", null, displayName(sender, members)),
      " ",
      h("b", null, `${WORDS[reaction]}!`),
    );
    element.replaceChildren(bubble);
    if (atLeisure()) announce(bubble.textContent ?? "");
    setTimeout(() => bubble.remove(), LINGER_MS);
  });
  return { element, destroy };
}
