/** @import { Me } from "../app/identity.js" */

import { api } from "../net/api.js";
import { Recent } from "../state/recent.js";
import { HAS_ABOUT } from "../state/site.js";
import { plural } from "../text/format.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

const PLAYERS_KEPT = 4;

/** @type {Recent<string>} What each player has said that they have read. */
const acknowledged = new Recent("told", PLAYERS_KEPT);

/**
 * What a moderator has done to the player and not undone, or "".
 * @param {Me} me
 */
export function describeStanding({ name, banned, nameLocked, offBoards }) {
  if (banned) return "A moderator has banned you. You can look around, but you cannot play.";
  return [
    nameLocked && `A moderator has named you “${name}”. You cannot change that until a moderator allows it.`,
    offBoards && "A moderator has taken you off the leaderboards. You can still play.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Where someone who disagrees with a moderator finds whom to ask. */
function contactLink() {
  return HAS_ABOUT && h("a", { class: "button small", href: "/about" }, "House rules");
}

/**
 * Says so, for as long as it holds.
 * @param {Me} me
 */
export function standingNote(me) {
  const text = describeStanding(me);
  return text ? h("p", { class: "banner standing" }, text, contactLink()) : null;
}

/**
 * For the home page: a ban, anything else until it has been read, or for a moderator the reports that are waiting.
 * @param {Me} me
 */
export function moderationNews(me) {
  const element = h("div", { class: "banner standing" });
  if (!me.player) return element;
  const read = acknowledged.slot(me.player.id);
  const text = describeStanding(me);
  function acknowledge() {
    read.set(text);
    fill(element);
  }

  if (!text) read.set(null);
  if (me.banned) {
    fill(element, h("p", null, text), contactLink());
  } else if (text && text !== read.get()) {
    fill(element, h("p", null, text), button("small", acknowledge, "OK"));
  } else if (me.moderator) {
    api("GET", "/admin/summary").then(
      ({ reports }) => {
        const link = h("a", { class: "button small", href: "/admin" }, "Moderate");
        if (reports > 0) fill(element, h("p", null, `${plural(reports, "player")} reported`), link);
      },
      () => {}, // Their profile leads there too.
    );
  }
  return element;
}
