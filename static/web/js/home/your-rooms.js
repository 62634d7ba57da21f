/** @import { Room } from "../net/types.js" */
/** @import { NameWatch } from "./name-watch.js" */

import { api, explain } from "../net/api.js";
import { announce } from "../ui/announce.js";
import { button, iconButton } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { syncList } from "../ui/list.js";
import { toast } from "../ui/toast.js";
import { summariseMine } from "./your-room-summary.js";

const SHOWN_AT_FIRST = 3;
const REFRESH_MS = 30_000;

/**
 * The rooms that the player owns or has been in. It stays hidden unless there are some.
 * @param {string} me
 * @param {NameWatch} names
 */
export function yourRooms(me, names) {
  const list = h("ul", { "aria-label": "Your rooms" });
  const more = button("quiet small", () => {
    all = !all;
    draw();
  });
  const element = h(
    "section",
    { class: "your-rooms", hidden: true, tabindex: -1 },
    h("header", null, h("h2", null, "Your rooms"), more),
    list,
  );
  /** @type {Room[]} */
  let rooms = [];
  let all = false;

  function draw() {
    // A cup's room is reached through Your cups.
    const rows = rooms.filter(({ cup }) => !cup).map((room) => summariseMine(room, me));
    element.hidden = rows.length === 0;
    more.hidden = rows.length <= SHOWN_AT_FIRST;
    setText(more, all ? "Show fewer" : `Show all ${rows.length}`);
    syncList(list, all ? rows : rows.slice(0, SHOWN_AT_FIRST), row);
  }

  /** @param {ReturnType<typeof summariseMine>} room */
  function row(room) {
    const { key, name, details, company, owned } = room;
    return h(
      "li",
      null,
      h("a", { href: `/r/${key}` }, h("bdi", { class: "clip" }, name), " ", h("small", null, details)),
      company && h("span", { class: "badge good" }, company),
      iconButton("close", `${owned ? "Give up" : "Forget"} ${name}`, () => forget(room)),
    );
  }

  /** @param {ReturnType<typeof summariseMine>} room */
  async function forget({ key, name, owned }) {
    const body = owned
      ? "You will no longer own it, and it leaves this list. Its link keeps working for others."
      : `It leaves this list. Its link, or the code ${key}, still leads there.`;
    const confirm = owned ? "Give up" : "Forget";
    if (!(await confirmDialog({ title: `${confirm} ${name}?`, body, confirm }))) return;
    try {
      await api("DELETE", `/me/rooms/${key}`);
      rooms = rooms.filter(({ code }) => code !== key);
      draw();
      announce(`${name} is off your list.`);
    } catch (error) {
      toast(explain(error));
    }
  }

  // Home works without the list, and the next round tries again.
  async function read() {
    /** @type {{ rooms: Room[] } | null} */
    const answer = await api("GET", "/me/rooms").catch(() => null);
    rooms = answer?.rooms ?? rooms;
    draw();
    const owners = rooms.flatMap(({ ownerId: id, ownerName: name }) =>
      id && name && id !== me ? [{ id, name }] : [],
    );
    names.follow(owners, read);
    return answer;
  }

  async function refresh() {
    const answer = document.hidden && rooms.length > 0 ? null : await read();
    if (answer?.rooms.length !== 0) setTimeout(() => element.isConnected && refresh(), REFRESH_MS);
  }

  refresh();
  return element;
}
