/** @import { View, Visit } from "../net/types.js" */
/** @import { Stage } from "./stage.js" */

import { createChat } from "../chat/chat.js";
import { reactionBubbles } from "../chat/reactions.js";
import { h } from "../ui/dom.js";
import { readyShortcut } from "./actions.js";
import { roomBar } from "./bar.js";
import { invitePanel } from "./invite.js";
import { loadExtras } from "./load-extras.js";
import { onRoom } from "./on-room.js";

/**
 * What surrounds a room's lobby, results and watched races: its bar, invite, series and chat. It outlives them.
 * @param {Visit} visit
 */
export function createLounge(visit) {
  const { session } = visit;
  const chat = createChat(session, readyShortcut(visit));
  const centre = h("div", { class: "lounge-centre" });
  const side = h("div", { class: "lounge-side" }, invitePanel(visit), chat.element);
  const element = h(
    "div",
    { class: "page lounge" },
    roomBar(visit, chat.shortcut),
    centre,
    side,
    reactionBubbles(session, visit.signal),
  );

  // Most rooms have no series at first, and the room works without its panel.
  let hasSeries = false;
  onRoom(visit, ({ series }) => {
    if (hasSeries || series.raceCount === 0) return;
    hasSeries = true;
    loadExtras().then(
      ({ seriesPanel }) => visit.signal.aborted || chat.element.before(seriesPanel(visit)),
      () => {},
    );
  });

  return {
    element,
    /**
     * @param {View} view
     * @param {Stage} stage
     */
    show(view, stage) {
      element.dataset.stage = stage;
      centre.replaceChildren(view.element);
    },
    /** Gives the focus to a line that was begun at the table. */
    carryOnTyping: () => chat.input.value && chat.input.focus(),
    destroy: chat.destroy,
  };
}
