/** @import { RoomSession } from "../net/session.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Player, View } from "../net/types.js" */

import { explain } from "../net/api.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { friendList } from "./friend-list.js";
import { friendDetail, keyed, personRow } from "./rows.js";

/**
 * The player's friends, each with their buttons, from loading to live.
 * @param {string} advice For a player with no friends.
 * @param {(friend: Player, online: boolean) => Child} buttons
 * @param {RoomSession} [session] The room on screen, if any.
 * @returns {View}
 */
export function createFriendRows(advice, buttons, session) {
  const list = h("ul", { class: "person-list", "aria-label": "Friends" });
  const loading = h("div", { class: "ladder-loading", role: "img", "aria-label": "Loading" }, h("i"), h("i"));
  const nobody = h(
    "div",
    { class: "ladder-empty" },
    icon("people"),
    h("h3", null, "No friends yet"),
    h("p", null, advice),
  );
  const reason = h("p", { role: "alert" });
  const retry = button("small", () => friendList.reload(), "Try again");
  const failed = h("div", { class: "ladder-failed" }, icon("offline"), reason, retry);
  const standIn = h("div", { class: "ladder-stand-in" });
  const stale = h("p", { class: "note" }, icon("offline"), "Not connected. This list may be out of date.");

  function draw() {
    const { rows, error } = friendList;
    const friends = keyed(rows?.filter(({ state }) => state === "friends") ?? []).map((friend) => ({
      ...friend,
      here: session?.room?.members.some(({ playerId, online }) => playerId === friend.key && online),
    }));
    syncList(list, friends, ({ player, online, record, here }) =>
      personRow(
        player,
        friendDetail({ online, record }),
        here ? h("span", { class: "badge good" }, "In this room") : buttons(player, online),
      ),
    );
    reason.textContent = error ? explain(error) : "";
    const state = rows ? nobody : error ? failed : loading;
    if (standIn.firstChild !== state) fill(standIn, state);
    standIn.hidden = friends.length > 0;
    stale.hidden = !(rows && error);
  }

  const stops = [friendList.observe(draw), session?.on("room", draw)];
  return {
    element: h("div", { class: "friend-rows", tabindex: -1 }, list, standIn, stale),
    destroy() {
      for (const stop of stops) stop?.();
    },
  };
}
