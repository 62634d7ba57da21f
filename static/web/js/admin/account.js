/** @import { Child } from "../ui/dom.js" */
/** @import { Account } from "./types.js" */

import { formatMoment } from "../text/dates.js";
import { h } from "../ui/dom.js";
import { avatar } from "../ui/people.js";

/** @param {string} playerId */
export const sheetPath = (playerId) => `/admin/players/${playerId}`;

/**
 * Who a player is and how they stand, for a row or the head of a card.
 * @param {Account} account
 * @param {(name: HTMLElement) => Child} [title] By default, a link to their sheet.
 */
export function accountSummary(
  account,
  title = (name) => h("a", { href: sheetPath(account.player.id) }, name),
) {
  const { player, createdAt, banned, offBoards, nameLocked, moderator } = account;
  /** @type {(variant: string, text: string) => HTMLElement} */
  const badge = (variant, text) => h("span", { class: `badge ${variant}` }, text);
  return [
    avatar({ playerId: player.id, name: player.name }),
    h(
      "div",
      { class: "admin-about" },
      title(h("bdi", null, player.name)),
      h(
        "small",
        { class: "admin-marks" },
        h("span", null, `Joined ${formatMoment(createdAt)}`),
        moderator && badge("good", "Moderator"),
        banned && badge("hot", "Banned"),
        offBoards && badge("brass", "Off the leaderboards"),
        nameLocked && badge("brass", "Name locked"),
      ),
    ),
  ];
}
