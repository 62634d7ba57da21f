/** @import { Game } from "../net/types.js" */
/** @import { RoomFeed } from "./room-feed.js" */
/** @import { WaysIn } from "./ways-in.js" */

import { EXPLANATIONS } from "../net/diagnosis.js";
import { DIFFICULTIES } from "../text/describe.js";
import { select } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { gameSelect } from "../ui/game-picker.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { avatar } from "../ui/people.js";
import { summarise } from "./room-summary.js";

/**
 * @param {RoomFeed} feed
 * @param {Game[]} games
 * @param {WaysIn} waysIn
 * @param {string | null} me
 */
export function roomList(feed, games, waysIn, me) {
  /** @type {Record<string, string>} */
  const filters = {};
  const list = h("ul", { class: "room-list", "aria-label": "Public rooms" });
  const empty = h("div", { class: "no-rooms" }, h("p", null, "Looking for rooms…"));
  const trouble = h("p", { class: "banner", role: "status" });

  /**
   * @param {string} label
   * @param {string} pair A `name=value` of the query, or nothing.
   */
  function narrow(label, pair) {
    filters[label] = pair;
    feed.filter(Object.fromEntries(new URLSearchParams(Object.values(filters).join("&"))));
  }

  /** @type {(label: string, options: [pair: string, text: string][]) => HTMLElement} */
  const filter = (label, options) => select(label, options, "", (pair) => narrow(label, pair));

  /** @type {(name: string, options: string[][]) => [string, string][]} */
  const pairs = (name, options) => options.map(([value, text]) => [`${name}=${value}`, text]);
  const choices = h(
    "div",
    { class: "filters", role: "group", "aria-label": "Filters", hidden: true },
    gameSelect("Filter by game", games, "", (id) => narrow("game", id && `game=${id}`), "Any game"),
    filter("Filter by difficulty", [["", "Any difficulty"], ...pairs("difficulty", DIFFICULTIES)]),
    filter("Filter by state", [
      ["", "Any state"],
      ["open=true", "Seat free"],
      ["phase=racing", "Racing"],
    ]),
    filter("Filter by rating", [
      ["", "Rated or not"],
      ["rated=true", "Rated"],
      ["rated=false", "Casual"],
    ]),
  );

  feed.on("trouble", (cause) => setText(trouble, cause ? EXPLANATIONS[cause] : ""));
  feed.on("listed", (rooms) => {
    syncList(
      list,
      rooms.map((room) => summarise(room, me)),
      (room) => row(room, waysIn),
    );
    const [title, advice] = Object.values(filters).some(Boolean)
      ? ["No room fits those filters", "Loosen one, or open a room of your own."]
      : ["The tables are quiet", "Press Play now to open one. Bots will race you until someone turns up."];
    fill(empty, h("h3", null, title), h("p", null, advice));
    empty.hidden = rooms.length > 0;
    choices.hidden &&= rooms.length === 0;
  });

  return h(
    "section",
    { class: "home-rooms", tabindex: -1 },
    h("header", null, h("h2", null, "Public rooms"), choices),
    trouble,
    list,
    empty,
  );
}

/**
 * @param {ReturnType<typeof summarise>} room
 * @param {WaysIn} waysIn
 */
function row({ key, game, name, details, faces, seats, mine, joinable, state }, waysIn) {
  const verb = mine ? "Return" : joinable ? "Join" : "Watch";
  const href = mine || joinable ? `/r/${key}` : `/watch/${key}`;

  /** @param {MouseEvent} event */
  function onclick(event) {
    if (verb !== "Join") return;
    // A link opened in another tab is not a promise to race at once.
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    waysIn.join(/** @type {HTMLElement} */ (event.currentTarget), { code: key, game });
  }

  return h(
    "li",
    null,
    h(
      "span",
      { class: "faces" },
      faces.map((face) => avatar(face, faces)),
    ),
    h("div", { class: "room-about" }, h("b", { class: "clip" }, name), h("small", null, details)),
    h(
      "div",
      { class: "room-state" },
      h("span", { class: `badge ${state === "Waiting" ? "good" : "hot"}` }, state),
      h("small", null, icon("people"), seats, h("span", { class: "visually-hidden" }, " seats taken")),
    ),
    h(
      "a",
      { class: "button small", href, onclick, "aria-label": `${mine ? "Return to" : verb} ${name}` },
      verb,
    ),
  );
}
