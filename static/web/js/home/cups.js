/** @import { ListedCup } from "../cups/types.js" */
/** @import { Friend } from "../friends/types.js" */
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

/** The player's cups that are not over. It stays hidden unless there are some. */
export function yourCups() {
  const list = h("ul", { "aria-label": "Your cups" });
  const header = h("header", null, h("h2", null, "Your cups"), allCups("All your cups"));
  const element = h("section", { class: "your-rooms cup-list", hidden: true }, header, list);
  follow("/me/cups", list, element);
  return element;
}

/**
 * The ways to make a cup or a duel, and the next public cups.
 * @param {string | null} me
 */
export function cupsPanel(me) {
  const list = h("ul", { "aria-label": "Public cups", hidden: true });
  const duels = h("div", { class: "row", role: "group", "aria-label": "Duel a friend", hidden: true });
  follow("/cups", list, list);
  if (me) offerDuels(duels);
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
 */
async function follow(route, list, holder) {
  /** @type {{ cups: ListedCup[] } | null} */
  const answer =
    document.hidden && list.firstChild ? null : await api("GET", `${route}?limit=${SHOWN}`).catch(() => null);
  if (answer) syncList(list, answer.cups.filter((cup) => !isOver(cup)).map(summarise), cupRow);
  holder.hidden = !list.firstChild;
  if (!answer || list.firstChild)
    setTimeout(() => list.isConnected && follow(route, list, holder), REFRESH_MS);
}

/** @param {HTMLElement} row */
async function offerDuels(row) {
  /** @type {{ friends: Friend[] } | null} */
  const answer = await api("GET", "/me/friends").catch(() => null);
  const friends = keyed(answer?.friends.filter(({ state }) => state === "friends") ?? []);
  const buttons = friends.slice(0, SHOWN).map(({ player }) => {
    const words = h("span", { class: "clip" }, "Duel ", h("bdi", null, player.name));
    return actionButton("small", `Duel ${player.name}`, () => challenge(player), words);
  });
  fill(row, buttons, friends.length > SHOWN && button("small", openDuelPicker, "Duel another friend"));
  row.hidden = friends.length === 0;
}
