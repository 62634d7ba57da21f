/** @import { Game, Room } from "../net/types.js" */
/** @import { RoomFeed } from "./room-feed.js" */

import { EXPLANATIONS } from "../net/diagnosis.js";
import { DIFFICULTIES, findGame, isRunning, raceTerms, roomName, seated } from "../text/describe.js";
import { formatLimit } from "../text/format.js";
import { select } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { gameSelect } from "../ui/game-picker.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { avatar } from "../ui/people.js";

const FACES = 3;

/**
 * @param {RoomFeed} feed
 * @param {Game[]} games
 */
export function roomList(feed, games) {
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

  feed.on("trouble", (cause) => setText(trouble, cause ? EXPLANATIONS[cause] : ""));
  feed.on("listed", (rooms) => {
    syncList(
      list,
      rooms.map((room) => summarise(room)),
      row,
    );
    const [title, advice] = Object.values(filters).some(Boolean)
      ? ["No room fits those filters", "Loosen one, or open a room of your own."]
      : [
          "The tables are quiet",
          "Press Play now to open one. If nobody turns up in a few seconds, bots will race you.",
        ];
    fill(empty, h("h3", null, title), h("p", null, advice));
    empty.hidden = rooms.length > 0;
  });

  /** @type {(name: string, options: string[][]) => [string, string][]} */
  const pairs = (name, options) => options.map(([value, text]) => [`${name}=${value}`, text]);
  return h(
    "section",
    { class: "home-rooms", tabindex: -1 },
    h(
      "header",
      null,
      h("h2", null, "Public rooms"),
      h(
        "div",
        { class: "filters", role: "group", "aria-label": "Filters" },
        gameSelect("Filter by game", games, "", (id) => narrow("game", id && `game=${id}`), "Any game"),
        filter("Filter by difficulty", [["", "Any level"], ...pairs("difficulty", DIFFICULTIES)]),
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
      ),
    ),
    trouble,
    list,
    empty,
  );
}

/**
 * @param {Room} room
 */
function summarise(room) {
  const racers = seated(room);
  const { deal, stakes } = raceTerms(room);
  const limit = room.timeLimitS && formatLimit(room.timeLimitS);
  return {
    key: room.code,
    name: roomName(room),
    details: [findGame(room.game).name, deal, limit, stakes].filter(Boolean).join(" · "),
    faces: racers.slice(0, FACES).map(({ playerId, name, bot }) => ({ playerId, name, bot })),
    seats: `${racers.length}/${room.seats}`,
    // A bot gives its seat up to a person.
    joinable: !room.locked && racers.filter(({ bot }) => !bot).length < room.seats,
    state: isRunning(room) ? "Racing" : room.autoStartAt ? "Starting" : "Waiting",
  };
}

/** @param {ReturnType<typeof summarise>} room */
function row({ key, name, details, faces, seats, joinable, state }) {
  const [verb, href] = joinable ? ["Join", `/r/${key}`] : ["Watch", `/watch/${key}`];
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
    h("a", { class: "button small", href, "aria-label": `${verb} ${name}` }, verb),
  );
}
