/** @import { RoomSession } from "../net/session.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Player, View } from "../net/types.js" */
/** @import { Friend, Relation } from "./types.js" */

import { explain } from "../net/api.js";
import { followNames } from "../net/names.js";
import { showReport } from "../report/open.js";
import { getPref, onPref } from "../state/prefs.js";
import { actionButton } from "../ui/action.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { TAG } from "../ui/people.js";
import { answerButtons, inviteButton, unblockButton, withdrawButton } from "./buttons.js";
import { duelButton } from "./duel.js";
import { friendList } from "./friend-list.js";
import { invite } from "./invitations.js";
import { befriend, block, loadBlocked, unfriend } from "./requests.js";
import { friendDetail } from "./rows.js";

/**
 * How the player stands with someone else, and all that they can do about it.
 * @param {Player} player
 * @param {RoomSession} [session] The room on screen, if any.
 * @returns {View}
 */
export function createRelation(player, session) {
  const element = h("div", { class: "relation", role: "group", "aria-label": "Friendship", tabindex: -1 });

  function draw() {
    const friend = friendList.find(player.id);
    const blocked = getPref("blockedPlayers").includes(player.id);
    const loaded = friendList.rows !== null;
    const state = {
      key: player.id,
      friend,
      blocked,
      loaded,
      problem: !loaded && friendList.error ? explain(friendList.error) : "",
      known: getPref("playingAs").length > 0,
    };
    syncList(element, [state], ({ problem, known }) => {
      const [status, ...actions] = loaded
        ? partsFor(blocked ? "blocked" : (friend?.state ?? "none"), friend)
        : [problem || "Loading…", problem && button("small", () => friendList.reload(), "Try again")];
      const blocker = known && loaded && !blocked && quietButton("Block", block);
      return h("div", null, h("p", null, status), h("div", { class: "row" }, ...actions, blocker));
    });
  }

  /**
   * @param {Relation} relation
   * @param {Friend} [friend]
   * @returns {Child[]} A sentence, then the buttons.
   */
  function partsFor(relation, friend) {
    switch (relation) {
      case "friends": {
        const { online = false, record = null } = friend ?? {};
        return [
          [h("b", null, "Your friend"), " ", h("span", null, friendDetail({ online, record }))],
          inviteButton(player, online, () => invite(player, session)),
          !session && duelButton(player),
          quietButton("Remove", unfriend),
        ];
      }
      case "received":
        return ["They want to be your friend.", answerButtons(player)];
      case "sent":
        return ["Request sent. You will be friends once they accept.", withdrawButton(player)];
      case "blocked":
        return ["You have blocked this player.", unblockButton(player)];
      default:
        return [
          "Friends see when you are online, and can invite you to race.",
          actionButton("solid small", "Add friend", () => befriend(player), icon("plus"), "Add friend"),
        ];
    }
  }

  /**
   * @param {string} verb
   * @param {(player: Player) => Promise<void>} act
   */
  function quietButton(verb, act) {
    return actionButton("quiet small", `${verb} ${player.name}`, () => act(player), verb);
  }

  // This browser's copy serves if that fails.
  if (getPref("playingAs").length > 0) loadBlocked().catch(() => {});
  const stops = [friendList.observe(draw), onPref("blockedPlayers", draw)];
  return {
    element,
    destroy() {
      for (const stop of stops) stop();
    },
  };
}

/**
 * The same in a dialog, for a name in a list or in chat.
 * @param {Player} player
 * @param {RoomSession} [session]
 * @param {number} [lineId] The line of chat that a report would be about; by default their latest.
 */
export function openPerson(player, session, lineId) {
  const said = session?.chat.findLast(({ id, playerId }) => playerId === player.id && id === (lineId ?? id));
  const line = session && said && { roomCode: session.code, lineId: said.id, text: said.text };
  function startReport() {
    dialog.close();
    showReport([{ playerId: player.id, name: player.name, line }]);
  }
  const report = button("choice", startReport, "Report", icon("flag"));
  report.ariaLabel = `Report ${player.name}`;
  const relation = createRelation(player, session);
  const profile = h(
    "a",
    { class: "button choice", href: `/players/${player.id}` },
    "See their profile",
    icon("arrow"),
  );
  const dialog = openDialog(player.name, relation.element, h("div", { class: "choices" }, profile, report));
  dialog.querySelector("h2")?.setAttribute("translate", "no");
  dialog.addEventListener("close", relation.destroy);
  const person = { playerId: player.id, name: player.name.replace(TAG, "") };
  dialog.addEventListener(
    "close",
    followNames([person], () => dialog.close()),
  );
}
