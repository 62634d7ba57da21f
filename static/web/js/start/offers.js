/** @import { Room } from "../net/types.js" */

import { explain } from "../net/api.js";
import { formatDay, formatTimeOfDay } from "../text/dates.js";
import { findGame } from "../text/describe.js";
import { announce } from "../ui/announce.js";
import { button, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { enterSolo } from "./enter.js";
import { askToGiveUp, giveUp } from "./unfinished.js";

/**
 * The ways back into games for one that are still under way, and out of them.
 * @param {Room[]} rooms
 */
export function unfinishedOffers(rooms) {
  return h("div", { class: "offers", tabindex: -1 }, rooms.map(offer));
}

/**
 * Puts first the attempts whose time is running out.
 * @param {Room[]} rooms
 */
export function pressingFirst(rooms) {
  const isPressing = (/** @type {Room} */ { mode, cup }) => mode === "daily" || Boolean(cup);
  return rooms.toSorted((a, b) => Number(isPressing(b)) - Number(isPressing(a)));
}

/** @param {Room} room */
function offer(room) {
  const { code, mode, game, difficulty } = room;
  const { name } = findGame(game);

  async function dismiss() {
    if (!(await askToGiveUp(room))) return;
    try {
      await giveUp(room);
      element.parentElement?.focus({ preventScroll: true });
      element.remove();
      announce("Given up.");
    } catch (error) {
      toast(explain(error));
    }
  }

  /** @type {HTMLElement} */
  const fresh = button("small", () => enterSolo(fresh, { game, difficulty, fresh: true }), "New deal");
  const element = h(
    "div",
    { class: "banner unfinished", role: "group", "aria-label": `Unfinished ${mode} ${name}` },
    h("p", null, h("b", null, name), h("small", null, describe(room))),
    h(
      "span",
      { class: "row" },
      mode === "solo" && fresh,
      h("a", { class: "button solid small", href: `/r/${code}` }, "Resume"),
      iconButton("close", "Give it up", dismiss),
    ),
  );
  return element;
}

/** @param {Room} room */
function describe({ mode, day, race, cup }) {
  if (cup && race?.endsAt)
    return [
      h("bdi", null, cup.title),
      `, round ${cup.round}. Its clock is running, until ${formatTimeOfDay(race.endsAt)}`,
    ];
  if (race?.ghost) return ["Ghost race against ", h("bdi", null, race.ghost.name)];
  if (mode !== "daily" || !day || !race?.endsAt) return `Unfinished ${mode}`;
  return `Daily of ${formatDay(day)}. Its clock is running, until ${formatTimeOfDay(race.endsAt)}`;
}
