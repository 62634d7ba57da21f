/** @import { Player } from "../net/types.js" */

import { actionButton } from "../ui/action.js";
import { fill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { befriend, dropRequest, unblock } from "./requests.js";

/** How long a button says "Invited" before it can invite again. */
const INVITED_MS = 20_000;

/**
 * @param {Player} friend
 * @param {boolean} online
 * @param {() => Promise<unknown>} invite
 */
export function inviteButton(friend, online, invite) {
  const label = `Invite ${friend.name}`;
  const element = actionButton(online ? "solid small" : "small", label, send, "Invite");

  async function send() {
    await invite();
    show(true);
    setTimeout(show, INVITED_MS, false);
  }

  /** @param {boolean} invited */
  function show(invited) {
    element.setAttribute("aria-disabled", String(invited));
    element.setAttribute("aria-label", invited ? `Invited ${friend.name}` : label);
    fill(element, invited ? [icon("check"), "Invited"] : "Invite");
  }

  return element;
}

/** @param {Player} player Who sent a request. */
export function answerButtons(player) {
  return [
    actionButton("solid small", `Accept ${player.name}`, () => befriend(player), "Accept"),
    actionButton("small", `Decline ${player.name}`, () => dropRequest(player), "Decline"),
  ];
}

/** @param {Player} player Who was sent a request. */
export function withdrawButton(player) {
  return actionButton("small", `Withdraw request to ${player.name}`, () => dropRequest(player), "Withdraw");
}

/** @param {Player} player */
export function unblockButton(player) {
  return actionButton("small", `Unblock ${player.name}`, () => unblock(player), "Unblock");
}
