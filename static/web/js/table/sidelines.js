/** @import { RoomSession } from "../net/session.js" */

import { leaveRoom } from "../app/leave-room.js";
import { navigate } from "../app/router.js";
import { createChat } from "../chat/chat.js";
import { reactionButtons } from "../chat/reactions.js";
import { getPref } from "../state/prefs.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * Company for a racer who waits for the others: the room's chat, its reactions and the way out. The chat lies beside
 * the boards where there is room, and otherwise opens as a dialog.
 * @param {RoomSession} session
 */
export function createSidelines(session) {
  const chat = createChat(session);
  const dock = h("div", { class: "chat-dock" }, chat.element);
  const reactions = reactionButtons(session);
  const leave = button("quiet tool", goHome, icon("leave"), h("span", null, "Leave room"));

  async function goHome() {
    if (await leaveRoom(session)) navigate("/");
  }

  chat.shortcut.addEventListener("click", () => {
    const dialog = openDialog("Chat", chat.element);
    dialog.classList.add("table-chat");
    dialog.addEventListener("close", () => dock.append(chat.element));
  });

  return {
    element: h("div", { class: "sidelines" }, dock, reactions, chat.shortcut, leave),

    /** @param {boolean} stored false while leaving would lose moves that the server has yet to store */
    render(stored) {
      reactions.hidden = getPref("chatMuted") || session.room?.chat === "off";
      leave.disabled = !stored;
    },

    destroy: chat.destroy,
  };
}
