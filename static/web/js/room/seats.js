/** @import { Member, Room, View, Visit } from "../net/types.js" */

import { nameIsLocked, onIdentity } from "../app/identity.js";
import { isMuted } from "../chat/mute.js";
import { onPref } from "../state/prefs.js";
import { seated } from "../text/describe.js";
import { formatLimit } from "../text/format.js";
import { announce } from "../ui/announce.js";
import { button, iconButton } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { avatar, botBadge, displayName, racerColour } from "../ui/people.js";
import { singleTap } from "../ui/single-tap.js";
import { tell } from "../ui/tell.js";
import { mayReadmit, titleOf } from "./host-powers.js";
import { openInvite } from "./invite.js";
import { opening } from "./load-extras.js";

/** Beyond this many, seats are drawn small, mine comes first, and arrivals are no longer announced. */
const CROWD = 12;
const PLACES_DRAWN = 8;

/**
 * Who is seated, who is ready, and who is watching.
 * @param {Visit} visit
 * @returns {View}
 */
export function createSeats(visit) {
  const { session } = visit;
  const count = h("p", { class: "soft" });
  const addBot = button(
    "small",
    opening(({ openBots }) => openBots(session)),
    icon("plus"),
    "Add bot",
  );
  const starts = button(
    "quiet small",
    opening(({ openLaterStarts }) => openLaterStarts(session)),
    icon("clock"),
    "Later starts",
  );
  const removed = button(
    "quiet small",
    opening(({ openRemoved }) => openRemoved(session)),
  );
  const racers = h("ul", { class: "seats", "aria-label": "Racers" });
  const watchers = h("ul", { class: "seats compact", "aria-label": "Watchers" });
  const gallery = h("div", { class: "gallery" }, h("h3", null, "Watching"), watchers);
  let known = session.room?.members ?? [];

  function draw() {
    const { room } = session;
    if (!room) return;
    const sitting = seated(room);
    const crowded = sitting.length > CROWD;
    const ready = room.cup ? 0 : sitting.filter((member) => member.ready).length;
    fill(
      count,
      h("span", null, `${sitting.length}/${room.seats}`),
      ready > 0 && [" ", h("span", null, `${ready} ready`)],
    );
    // A cup's rounds take no bots and no later starts.
    const hosting = session.me !== null && room.hostId === session.me && !room.cup;
    addBot.hidden = !hosting || sitting.length >= room.seats;
    starts.hidden = !hosting || (sitting.length < 2 && !sitting[0]?.startDelayS);
    removed.hidden = !room.removedCount || !mayReadmit(room, session.me);
    setText(removed, `${room.removedCount} removed`);

    const rows = sitting.map((member) => describe(member, room, session.me));
    if (crowded) rows.sort((a, b) => Number(b.mine) - Number(a.mine));
    const free = Math.max(0, Math.min(room.seats, PLACES_DRAWN) - rows.length);
    const places = Array.from({ length: free }, (_, i) => ({ key: `free ${i}` }));
    racers.classList.toggle("compact", crowded);
    syncList(racers, [...rows, ...places], (row) => (isTaken(row) ? seat(row) : freeSeat(row === places[0])));

    const standing = room.members.filter(({ role }) => role === "watcher");
    gallery.hidden = standing.length === 0;
    syncList(
      watchers,
      standing.map((member) => describe(member, room, session.me)),
      seat,
    );

    for (const member of crowded ? [] : room.members) {
      if (!known.some(({ playerId }) => playerId === member.playerId)) announce(`${member.name} joined`);
    }
    known = room.members;
  }

  /** @param {ReturnType<typeof describe>} row */
  function seat({ member, name, colour, state, mine, nameLocked, host, title, hosting }) {
    const { playerId, bot, startDelayS } = member;
    const chip = avatar(member);
    chip.dataset.racer = String(colour);
    const removeBot = singleTap(() => tell(session, { type: "kick", playerId }));
    const tool = mine
      ? !nameLocked &&
        iconButton(
          "edit",
          "Change name",
          opening(({ openRename }) => openRename(session)),
        )
      : bot
        ? hosting && iconButton("close", `Remove ${name}`, removeBot)
        : iconButton(
            "more",
            `Options for ${name}`,
            opening(({ openMember }) => openMember(session, playerId, name)),
          );
    return h(
      "li",
      { class: "seat", "data-ready": state === "Ready", "data-away": !member.online && !bot },
      chip,
      host && h("span", { class: "host-mark" }, icon("crown")),
      h(
        "div",
        null,
        h("b", { class: "clip", title: name, translate: "no" }, name),
        h(
          "small",
          null,
          bot
            ? botBadge(member.level)
            : h("span", { class: "seat-state" }, state === "Ready" && icon("check"), state),
          mine && h("span", null, "You"),
          title && h("span", null, title),
          isMuted(playerId) && h("span", null, "Muted"),
        ),
        startDelayS ? h("small", { class: "later" }, `Starts ${formatLimit(startDelayS)} later`) : null,
      ),
      tool,
    );
  }

  /** @param {boolean} inviting */
  function freeSeat(inviting) {
    if (!inviting) return h("li", { class: "seat free", "aria-hidden": true }, "Free seat");
    return h("li", null, button("seat", openInvite(visit), icon("plus"), "Bring a friend"));
  }

  const stops = [session.on("room", draw), onPref("mutedPlayers", draw), onIdentity(draw)];
  draw();
  const header = h("header", null, h("h3", null, "Racers"), count, addBot);
  return {
    element: h(
      "div",
      { class: "seating", tabindex: -1 },
      header,
      racers,
      gallery,
      h("div", { class: "row seating-tools" }, starts, removed),
    ),
    destroy() {
      for (const stop of stops) stop();
    },
  };
}

/**
 * @param {{ key: string }} row
 * @returns {row is ReturnType<typeof describe>}
 */
function isTaken(row) {
  return "member" in row;
}

/**
 * Everything that a seat is drawn from.
 * @param {Member} member
 * @param {Room} room
 * @param {string | null} me
 */
function describe(member, room, me) {
  return {
    key: member.playerId,
    member,
    name: displayName(member, room.members),
    colour: racerColour(member.playerId, seated(room)),
    state: stateOf(member, room),
    mine: member.playerId === me,
    nameLocked: member.playerId === me && nameIsLocked,
    host: member.playerId === room.hostId,
    title: titleOf(room, member.playerId),
    hosting: me !== null && room.hostId === me,
    muted: isMuted(member.playerId),
  };
}

/**
 * @param {Member} member
 * @param {Room} room
 */
function stateOf({ role, ready, online, idle, waiting, bot, barred }, { cup }) {
  if (barred) return barred === "knocked_out" ? "Knocked out" : "Disqualified";
  if (!online && !bot) return "Offline";
  if (role === "watcher") return waiting ? "In line" : "Watching";
  if (cup) return "In";
  if (ready) return "Ready";
  return idle ? "Away" : "Not ready";
}
