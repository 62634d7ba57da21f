/** @import { ListedCup } from "../cups/types.js" */
/** @import { Friend } from "../friends/types.js" */
/** @import { NameWatch } from "./name-watch.js" */
import { cupRow } from "../cups/list.js";
import { isOver, summarise } from "../cups/summary.js";
import { challenge } from "../friends/duel.js";
import { openDuelPicker } from "../friends/picker.js";
import { keyed } from "../friends/rows.js";
import { api } from "../net/api.js";
import { actionButton } from "../ui/action.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";

const SHOWN = 3;
const REFRESH_MS = 30_000;

/**
 * The player's cups that are not over. It stays hidden unless there are some.
 * @param {NameWatch} names
 */
export function yourCups(names) {
  const list = h("ul", { "aria-label": "Your cups" });
  const header = h("header", null, h("h2", null, "Your cups"), allCups("All your cups"));
  const element = h("section", { class: "your-rooms cup-list", hidden: true }, header, list);
  follow("/me/cups", list, element, names);
  return element;
}

/**
 * The ways to make a cup or a duel, and the next public cups.
 * @param {string | null} me
 * @param {NameWatch} names
 */
export function cupsPanel(me, names) {
  const list = h("ul", { "aria-label": "Public cups", hidden: true });
  const duels = h("div", { class: "row", role: "group", "aria-label": "Duel a friend", hidden: true });
  follow("/cups", list, list, names);
  if (me) offerDuels(duels, names);
  return h(
    "section",
    { class: "home-join your-rooms cup-list" },
    h("header", null, h("h2", null, "Cups"), allCups("All cups")),
    list,
    h("a", { class: "button", href: "/cups/new" }, icon("trophy"), "Make a cup"),
    duels,
  );
}

/** @param {string} label */
function allCups(label) {
  return h("a", { class: "button quiet small", href: "/cups", "aria-label": label }, "All", icon("arrow"));
}

/**
 * Keeps a list filled for as long as it is on the page. Home works without it, and the next round tries again.
 * @param {string} route
 * @param {HTMLElement} list
 * @param {HTMLElement} holder Hidden while the list is empty.
 * @param {NameWatch} names
 */
function follow(route, list, holder, names) {
  async function read() {
    /** @type {{ cups: ListedCup[] } | null} */
    const answer = await api("GET", `${route}?limit=${SHOWN}`).catch(() => null);
    if (!answer) return false;
    const cups = answer.cups.filter((cup) => !isOver(cup));
    syncList(list, cups.map(summarise), cupRow);
    holder.hidden = cups.length === 0;
    const people = cups.flatMap(({ organiser, duellists }) =>
      organiser ? [organiser, ...duellists] : duellists,
    );
    names.follow(people, read);
    return true;
  }

  async function refresh() {
    const answered = document.hidden && list.firstChild ? false : await read();
    if (!answered || list.firstChild) setTimeout(() => list.isConnected && refresh(), REFRESH_MS);
  }

  refresh();
}

/**
 * @param {HTMLElement} row
 * @param {NameWatch} names
 */
function offerDuels(row, names) {
  async function read() {
    /** @type {{ friends: Friend[] } | null} */
    const answer = await api("GET", "/me/friends").catch(() => null);
    if (!answer) return;
    const friends = answer.friends.filter(({ state }) => state === "friends");
    const buttons = keyed(friends)
      .slice(0, SHOWN)
      .map(({ player }) => {
        const words = h("span", { class: "clip" }, "Duel ", h("bdi", null, player.name));
        return actionButton("small", `Duel ${player.name}`, () => challenge(player), words);
      });
    fill(row, buttons, friends.length > SHOWN && button("small", openDuelPicker, "Duel another friend"));
    row.hidden = friends.length === 0;
    const offered = friends.slice(0, SHOWN).map(({ player }) => player);
    names.follow(offered, read);
  }

  read();
}
