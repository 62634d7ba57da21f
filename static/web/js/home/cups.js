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
 * Home's two places for cups. `yours` has the player's that are not over, and is hidden unless there are some.
 * `panel` has the ways to make a cup or a duel, and the next public cups that are not among those.
 * @param {string | null} me
 * @param {NameWatch} names
 */
export function createCups(me, names) {
  const ownList = h("ul", { "aria-label": "Your cups" });
  const publicList = h("ul", { "aria-label": "Public cups", hidden: true });
  const duels = h("div", { class: "row", role: "group", "aria-label": "Duel a friend", hidden: true });
  const yours = h(
    "section",
    { class: "your-rooms cup-list", hidden: true },
    h("header", null, h("h2", null, "Your cups"), allCups("All your cups")),
    ownList,
  );
  const panel = h(
    "section",
    { class: "home-join your-rooms cup-list" },
    h("header", null, h("h2", null, "Cups"), allCups("All cups")),
    publicList,
    h("a", { class: "button", href: "/cups/new" }, icon("trophy"), "Make a cup"),
    duels,
  );
  const hasCups = () => Boolean(ownList.firstChild ?? publicList.firstChild);

  /** @type {ListedCup[]} */
  let own = [];
  /** @type {ListedCup[]} */
  let listed = [];

  /** Reports whether both lists came. One that did not stays as it was. */
  async function read() {
    const answers = await Promise.all([me ? readCups("/me/cups", SHOWN) : [], readCups("/cups", 2 * SHOWN)]);
    own = answers[0] ?? own;
    listed = answers[1] ?? listed;
    const others = listed.filter((cup) => !own.some(({ id }) => id === cup.id)).slice(0, SHOWN);
    syncList(ownList, own.map(summarise), cupRow);
    syncList(publicList, others.map(summarise), cupRow);
    yours.hidden = own.length === 0;
    publicList.hidden = others.length === 0;
    const people = [...own, ...others].flatMap(({ organiser, duellists }) =>
      organiser ? [organiser, ...duellists] : duellists,
    );
    names.follow(people, read);
    return answers.every(Boolean);
  }

  async function refresh() {
    const answered = document.hidden && hasCups() ? false : await read();
    if (!answered || hasCups()) setTimeout(() => panel.isConnected && refresh(), REFRESH_MS);
  }

  refresh();
  if (me) offerDuels(duels, names);
  return { yours, panel };
}

/** @param {string} label */
function allCups(label) {
  return h("a", { class: "button quiet small", href: "/cups", "aria-label": label }, "All", icon("arrow"));
}

/**
 * Those of a route's first cups that are not over, or null if it fails. Home works without them.
 * @param {string} route
 * @param {number} limit
 */
async function readCups(route, limit) {
  /** @type {{ cups: ListedCup[] } | null} */
  const answer = await api("GET", `${route}?limit=${limit}`).catch(() => null);
  return answer?.cups.filter((cup) => !isOver(cup)) ?? null;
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
