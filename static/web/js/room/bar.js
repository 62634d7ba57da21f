/** @import { Member, Visit } from "../net/types.js" */
/** @import { IconName } from "../ui/icons.js" */

import { leaveRoom } from "../app/leave-room.js";
import { navigate } from "../app/router.js";
import { withRoot } from "../state/site.js";
import { isRunning, roomName } from "../text/describe.js";
import { button } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { hasStandIn } from "./host-powers.js";
import { openBigScreen, openInvite } from "./invite.js";
import { opening } from "./load-extras.js";
import { onRoom } from "./on-room.js";
import { seatLink } from "./seat-link.js";

/**
 * The room's name and its tools.
 * @param {Visit} visit
 * @param {HTMLElement} chatShortcut
 */
export function roomBar(visit, chatShortcut) {
  const { session } = visit;
  const title = h("h1", { class: "clip" });
  const facts = h("p", { class: "room-facts" });
  const settings = tool(
    "settings",
    "Settings",
    opening(({ openSettings }) => openSettings(visit)),
  );
  const hostTools = tool(
    "crown",
    "Host tools",
    opening(({ openHostTools }) => openHostTools(visit)),
  );
  const screen = tool("screen", "Big screen", openBigScreen(session));
  const cupLink = h("a", null, "Cup page");
  const join = seatLink(session, "solid small", "Race next");
  const invite = tool("share", "Invite", openInvite(visit));
  const tools = h(
    "div",
    { class: "room-tools" },
    join,
    chatShortcut,
    invite,
    screen,
    settings,
    hostTools,
    tool("leave", "Leave", leave),
  );

  async function leave() {
    // A socket that only looks on must not give up a seat that another tab is using.
    const mine = session.member && !(session.watching && session.member.role === "racer");
    if (!mine || (await leaveRoom(session))) navigate("/");
  }

  onRoom(visit, (room) => {
    const watchers = room.audience + room.members.filter(({ role }) => role === "watcher").length;
    const host = room.members.find(({ playerId }) => playerId === room.hostId);
    const hosting = host !== undefined && host === session.member;
    const kind = room.cup ? "Room " : `${room.public ? "Public" : "Private"} room `;
    if (room.cup) cupLink.href = withRoot(`/cups/${room.cup.id}`);
    setText(title, roomName(room));
    fill(
      facts,
      room.cup && cupLink,
      h("span", null, kind, h("b", { translate: "no" }, room.code)),
      room.locked && h("span", null, icon("lock"), "Locked"),
      watchers > 0 && h("span", null, icon("eye"), `${watchers} watching`),
      host && hasStandIn(room) && standIn(host, hosting),
    );
    screen.hidden = !hosting;
    settings.hidden = !hosting || isRunning(room) || Boolean(room.cup);
    hostTools.hidden = !hosting || !isRunning(room);
    join.hidden =
      !session.watching ||
      !isRunning(room) ||
      room.locked ||
      (room.cup !== undefined && room.cup.round === room.cup.rounds) ||
      session.member?.role === "racer" ||
      Boolean(session.member?.barred);
    tools.classList.toggle("crowded", hosting && !join.hidden);
  });

  return h("header", { class: "room-bar" }, h("div", { class: "room-title" }, title, facts), tools);
}

/**
 * The way to the host's tools from the table, while there is anyone else in the room.
 * @param {Visit} visit
 */
export function hostButton(visit) {
  const { session } = visit;
  const element = button(
    "quiet square host-button",
    opening(({ openHostTools }) => openHostTools(visit)),
    icon("crown"),
  );
  element.ariaLabel = element.title = "Host tools";
  element.hidden = true;
  onRoom(visit, ({ hostId, members }) => {
    element.hidden =
      hostId !== session.me || members.every(({ playerId, bot }) => bot || playerId === hostId);
  });
  return element;
}

/**
 * @param {Member} host
 * @param {boolean} me
 */
function standIn({ name }, me) {
  const who = me ? "You are" : [h("bdi", null, name), " is"];
  return h("span", { class: "stand-in" }, who, " hosting until the owner is back");
}

/**
 * A button whose label a narrow screen has no room for.
 * @param {IconName} symbol
 * @param {string} label
 * @param {() => void} onclick
 */
function tool(symbol, label, onclick) {
  return button("quiet tool", onclick, icon(symbol), h("span", null, label));
}
