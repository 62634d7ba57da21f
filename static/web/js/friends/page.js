/** @import { View } from "../net/types.js" */
/** @import { Me } from "../app/identity.js" */

import { checkStake, recoveryPrompt } from "../account/recovery-prompt.js";
import { whoAmI } from "../app/identity.js";
import { setTitle } from "../app/router.js";
import { getPref } from "../state/prefs.js";
import { iconButton } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { inviteButton } from "./buttons.js";
import { duelButton } from "./duel.js";
import { friendList } from "./friend-list.js";
import { createFriendRows } from "./friend-rows.js";
import { invite } from "./invitations.js";
import { createBlockedPanel, createInboxPanel, createSentPanel } from "./panels.js";
import { perPlayer } from "./per-player.js";
import { newcomerForm, personalLink } from "./personal-link.js";
import { openPerson } from "./relation.js";
import { describeCircle } from "./words.js";

/** @returns {Promise<View>} */
export async function createPage() {
  const me = await whoAmI();
  setTitle("Friends");
  await checkStake(me);
  return perPlayer((playerId) => (playerId ? createCircle(playerId, me) : createWelcome()));
}

/**
 * @param {string} playerId
 * @param {Me} me As the page opened, which may have been as someone else.
 * @returns {View}
 */
function createCircle(playerId, me) {
  const summary = h("p", { class: "soft" });
  const stop = friendList.observe(() => {
    const friends = friendList.rows?.filter(({ state }) => state === "friends");
    setText(summary, friends ? describeCircle(friends) : "\u00a0");
  });
  const friends = createFriendRows(
    "Send someone your link, or add the people you race from the results.",
    (friend, online) => [
      inviteButton(friend, online, () => invite(friend)),
      duelButton(friend),
      iconButton("more", `More about ${friend.name}`, () => openPerson(friend)),
    ],
  );
  const [inbox, sent, blocked] = [createInboxPanel(), createSentPanel(), createBlockedPanel()];
  const boards = h(
    "a",
    {
      class: "button quiet small friends-compare",
      href: `/leaderboards/${getPref("game")}/fastest?view=friends`,
    },
    "Compare times",
    icon("arrow"),
  );

  const element = h(
    "div",
    { class: "page stack friends-page" },
    h("header", { class: "friends-head felt on-felt" }, h("h1", null, "Friends"), summary),
    h(
      "div",
      { class: "stack" },
      inbox.element,
      h(
        "section",
        { class: "panel" },
        h("header", null, h("h2", null, "Your friends"), boards),
        friends.element,
      ),
      me.player?.id === playerId && recoveryPrompt(me),
    ),
    h(
      "div",
      { class: "stack" },
      h(
        "section",
        { class: "panel" },
        h("h2", null, "Add a friend"),
        h(
          "p",
          { class: "soft friends-about" },
          "Whoever opens your link can ask to be your friend. Only friends see when you are online.",
        ),
        personalLink(playerId),
      ),
      sent.element,
      blocked.element,
    ),
  );
  return {
    element,
    destroy() {
      stop();
      for (const part of [friends, inbox, sent, blocked]) part.destroy();
    },
  };
}

/** @returns {View} */
function createWelcome() {
  const element = h(
    "div",
    { class: "page friend-link" },
    h(
      "section",
      { class: "felt on-felt stack" },
      h("h1", null, "Race your friends"),
      h(
        "p",
        { class: "soft" },
        "Send someone your link once. From then on you see when they are online, and invite them in one tap.",
      ),
      newcomerForm(getPref("suggestedName"), "Get my link"),
    ),
  );
  return { element, destroy() {} };
}
