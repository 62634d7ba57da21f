/** @import { RoomSession } from "../net/session.js" */
/** @import { ClientMessage, Person, Player, Room, Visit } from "../net/types.js" */
/** @import { Child } from "../ui/dom.js" */

import { api, explain } from "../net/api.js";
import { getPref, setPref } from "../state/prefs.js";
import { seated } from "../text/describe.js";
import { formatLimit } from "../text/format.js";
import { button, iconButton, select, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { avatar, displayName } from "../ui/people.js";
import { tell } from "../ui/tell.js";
import { mayReadmit, titleOf } from "./host-powers.js";
import { openMember } from "./member-dialogs.js";
import { chatField, openSettings, SWITCHES } from "./settings.js";

const DELAYS_S = [0, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 300, 600];
/** The server leaves every racer at least this long. */
const LEAST_RUN_S = 10;

/**
 * What a host can do while a race is on.
 * @param {Visit} visit
 */
export function openHostTools(visit) {
  const { session } = visit;
  const switches = h("div", { class: "choices" });
  const chat = h("div");
  const people = h("ul", { class: "people", "aria-label": "People" });
  const settings = button("", () => openSettings(visit), icon("settings"), "Settings");
  const removed = button("", () => openRemoved(session), "Removed people");
  const more = h("div", { class: "dialog-actions" }, removed, settings);
  // On a phone the button for this dialog takes the place of Mute.
  const sound = toggle("Sound", "On this device only", getPref("sound"), (on) => setPref("sound", on));
  const dialog = openDialog(
    "Host tools",
    h("div", { class: "choices" }, sound, switches, chat),
    people,
    more,
  );
  const order = orderFrom(dialog, session);

  whileHosting(session, dialog, (room) => {
    // A cup's terms are edited on its page.
    switches.hidden = settings.hidden = Boolean(room.cup);
    const names = /** @type {const} */ (["locked", "hostStarts"]);
    syncList(
      switches,
      names.map((key) => ({ key, on: Boolean(room[key]) })),
      ({ key, on }) => toggle(...SWITCHES[key], on, () => order({ type: "settings", [key]: !on })),
    );
    // A choice that was made here is on show already, and redrawing it would move the focus.
    if (!chat.querySelector(`[value="${room.chat}"]:checked`))
      fill(
        chat,
        chatField(room, (mode) => order({ type: "settings", chat: mode })),
      );
    const others = room.members.filter(({ playerId, bot }) => playerId !== session.me && !bot);
    const rows = others.map((member) => ({
      key: member.playerId,
      name: displayName(member, room.members),
      about: titleOf(room, member.playerId) || (member.role === "racer" ? "Racing" : "Watching"),
    }));
    syncList(people, rows, ({ key, name, about }) => {
      const options = iconButton("more", `Options for ${name}`, () => openMember(session, key, name));
      return personRow({ playerId: key, name }, room, about, options);
    });
    removed.hidden = !room.removedCount || !mayReadmit(room, session.me);
  });
}

/**
 * Lets the host hold any seat back at the start. Each choice is sent as it is made.
 * @param {RoomSession} session
 */
export function openLaterStarts(session) {
  const people = h("ul", { class: "people", "aria-label": "Starts" });
  const makeCasual = button("", () => order({ type: "settings", rated: false }), "Make it casual");
  const rated = h(
    "div",
    { class: "choices" },
    h("p", null, "This room is rated, so everyone starts together."),
    makeCasual,
  );
  const dialog = openDialog(
    "Later starts",
    h(
      "p",
      { class: "soft" },
      "A stronger racer waits for their cards. First across the line still wins. The race closes soon after that, so allow time to finish in Settings.",
    ),
    rated,
    people,
    h(
      "div",
      { class: "dialog-actions" },
      button("solid", () => dialog.close(), "Done"),
    ),
  );
  const order = orderFrom(dialog, session);

  whileHosting(session, dialog, (room) => {
    rated.hidden = !room.rated;
    people.hidden = room.rated;
    const longest = (room.timeLimitS ?? 0) - LEAST_RUN_S;
    const rows = seated(room).map((member) => ({
      key: member.playerId,
      name: displayName(member, room.members),
      bot: member.bot,
      delayS: member.startDelayS ?? 0,
      longest,
    }));
    syncList(people, rows, ({ key, name, bot, delayS }) => {
      const offered = [...new Set([...DELAYS_S.filter((s) => s <= longest), delayS])].sort((a, b) => a - b);
      const start = select(
        `Start for ${name}`,
        offered.map((s) => [String(s), s ? `+${formatLimit(s)}` : "On time"]),
        String(delayS),
        (s) => order({ type: "start_delay", playerId: key, startDelayS: Number(s) }),
      );
      return personRow({ playerId: key, name, bot }, room, key === session.me && "You", start);
    });
  });
}

/**
 * Lists those who are kept out, to let them back in.
 * @param {RoomSession} session
 */
export function openRemoved(session) {
  const status = h("p", { class: "soft", role: "status" }, "Looking…");
  const people = h("ul", { class: "people", "aria-label": "Removed", tabindex: -1 });
  const dialog = openDialog("Removed people", status, people);
  /** @type {number | undefined} */
  let count;
  const order = orderFrom(dialog, session);

  whileHosting(session, dialog, async (room) => {
    if (room.removedCount === count) return;
    count = room.removedCount;
    try {
      /** @type {{ players: Player[] }} */
      const { players } = await api("GET", `/rooms/${room.code}/removed`);
      if (room.removedCount !== count) return;
      const advice = "Once readmitted, they can come back by the room’s link.";
      setText(status, players.length > 0 ? advice : "Nobody is kept out now.");
      const rows = players.map(({ id, name }) => ({ key: id, playerId: id, name }));
      syncList(people, rows, (person) => {
        const name = displayName(person, rows);
        const readmit = button("small", () => order({ type: "readmit", playerId: person.key }), "Readmit");
        readmit.ariaLabel = `Readmit ${name}`;
        return personRow({ ...person, name }, room, "", readmit);
      });
    } catch (error) {
      setText(status, explain(error));
    }
  });
}

/**
 * Returns the way for a dialog's controls to send their choices. One that is not sent, or is refused, closes the dialog,
 * which would otherwise go on showing it.
 * @param {HTMLDialogElement} dialog
 * @param {RoomSession} session
 * @returns {(message: ClientMessage) => void}
 */
function orderFrom(dialog, session) {
  dialog.addEventListener(
    "close",
    session.on("error", () => dialog.close()),
  );
  return (message) => tell(session, message) || dialog.close();
}

/**
 * Keeps a dialog in step with the room, and closes it if the host's role passes on.
 * @param {RoomSession} session
 * @param {HTMLDialogElement} dialog
 * @param {(room: Room) => void} draw
 */
function whileHosting(session, dialog, draw) {
  const follow = () => (session.room?.hostId === session.me ? draw(session.room) : dialog.close());
  dialog.addEventListener("close", session.on("room", follow));
  follow();
}

/**
 * @param {Person} person
 * @param {Room} room
 * @param {Child} about
 * @param {HTMLElement} control
 */
function personRow(person, room, about, control) {
  return h(
    "li",
    null,
    avatar(person, seated(room)),
    h("div", null, h("bdi", { class: "clip" }, person.name), about && h("small", { class: "soft" }, about)),
    control,
  );
}
