/** @import { Child } from "../ui/dom.js" */
/** @import { Player } from "../net/types.js" */
/** @import { CupNews, Friend, InboxEntry, RoomInvitation } from "./types.js" */

import { navigate } from "../app/router.js";
import { formatMoment } from "../text/dates.js";
import { actionButton } from "../ui/action.js";
import { announce } from "../ui/announce.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { avatar, displayName } from "../ui/people.js";
import { answerButtons } from "./buttons.js";
import { dismiss, mustLeaveFor, roomOf } from "./invitations.js";
import { describeRecord, describeRoom } from "./words.js";

/** The racer colour nearest to a trophy's. */
const BRASS = 1;

/**
 * Players as `syncList` items, with a tag on each name that looks like another's.
 * @template {{ player: Player }} T
 * @param {T[]} rows
 */
export function keyed(rows) {
  const people = rows.map(({ player }) => ({ playerId: player.id, name: player.name }));
  return rows.map((row, i) => ({
    ...row,
    key: row.player.id,
    player: { id: row.player.id, name: displayName(people[i], people) },
  }));
}

/**
 * A person in a `.person-list` list.
 * @param {Player} player
 * @param {Child} detail Goes under their name.
 * @param {...Child} actions
 */
export function personRow({ id, name }, detail, ...actions) {
  return h(
    "li",
    null,
    avatar({ playerId: id, name }),
    h(
      "div",
      { class: "person-about" },
      h("a", { href: `/players/${id}` }, h("bdi", null, name)),
      detail && h("small", null, detail),
    ),
    h("div", { class: "person-actions" }, ...actions),
  );
}

/**
 * Whether a friend is online, and the player's record against them.
 * @param {Pick<Friend, "online" | "record">} friend
 * @returns {Child}
 */
export function friendDetail({ online, record }) {
  return [
    online && h("span", { class: "online" }, "Online"),
    " ",
    h("span", { class: "record" }, describeRecord(record)),
  ];
}

/** @param {InboxEntry} entry */
export function inboxRow(entry) {
  const row = rowOf(entry);
  row.classList.add("inbox-entry");
  return row;
}

/** @param {InboxEntry} entry */
function rowOf(entry) {
  if (entry.kind === "cup") return cupNewsRow(entry);
  if (entry.kind === "invitation") return invitationRow(entry);
  return personRow(entry.from, "Wants to be your friend", answerButtons(entry.from));
}

/** @param {CupNews} news */
function cupNewsRow(news) {
  const { from, text, at, cupId } = news;
  const open = { class: "button solid small", href: `/cups/${cupId}`, "aria-label": `Open: ${text}` };
  return h(
    "li",
    null,
    from
      ? avatar({ playerId: from.id, name: from.name })
      : h("span", { class: "avatar", "data-racer": BRASS }, icon("trophy")),
    h("div", { class: "person-about" }, h("b", null, text), h("small", null, formatMoment(at))),
    h(
      "div",
      { class: "person-actions" },
      h("a", open, "Open"),
      actionButton("small", `Dismiss: ${text}`, () => dismiss(news), "Dismiss"),
    ),
  );
}

/** @param {RoomInvitation} invitation */
function invitationRow(invitation) {
  const { from, at, roomCode } = invitation;
  const about = h("span", { class: "invited-to" }, `Room ${roomCode}`);
  const join = actionButton("solid small", `Join ${from.name}`, enter, "Join");
  const clear = actionButton(
    "small",
    `Dismiss invitation from ${from.name}`,
    () => dismiss(invitation),
    "Dismiss",
  );

  async function look() {
    const room = await roomOf(invitation);
    const cost = room && mustLeaveFor(roomCode) ? " · joining leaves your room" : "";
    setText(about, describeRoom(room, Date.now() - at) + cost);
    if (!room && document.activeElement === join) clear.focus();
    join.hidden = !room;
    return room;
  }

  async function enter() {
    if (await look()) navigate(`/r/${roomCode}`);
    else announce(describeRoom(null));
  }

  // Join looks again, and reports a failure.
  look().catch(() => {});
  return personRow(from, [`Invites you to race · ${formatMoment(at)}`, about], join, clear);
}
