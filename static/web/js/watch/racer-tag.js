/** @import { Placing } from "./standings.js" */

import { ordinal } from "../text/format.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { statusOf } from "./field.js";
import { racerName } from "./racer-name.js";

/**
 * A racer's place, name and status, as a lane and a live board both show them.
 * @param {HTMLElement} owner takes the racer's colour and mood
 * @param {Placing} racer
 * @param {boolean} mine
 * @param {string} game
 */
export function createRacerTag(owner, racer, mine, game) {
  const place = h("span", { class: "racer-place", "aria-hidden": true });
  const name = h("span", { class: "racer-name" });
  const short = h("span");
  const unit = h("span", { class: "racer-unit" });
  const shown = h("span", { "aria-hidden": true }, short, unit);
  const spoken = h("span", { class: "visually-hidden" });
  const kind = mine ? "you" : racer.ghost ? "ghost" : racer.bot && "bot";
  const mark =
    kind && h("span", { class: "racer-mark" }, kind !== "you" && icon(kind), h("span", null, kind));

  return {
    place,
    name,
    status: h("span", { class: "racer-status" }, icon("freeze"), shown, spoken),

    /**
     * @param {Placing} placing
     * @param {number} now
     */
    update(placing, now) {
      const status = statusOf(placing, now, game);
      owner.dataset.racer = String(placing.colour);
      owner.dataset.mood = status.mood;
      setText(place, String(placing.place));
      if (name.firstChild?.textContent !== placing.name) fill(name, racerName(placing.name), mark);
      setText(short, status.short);
      setText(unit, status.unit ?? "");
      setText(spoken, `${ordinal(placing.place)}, ${status.spoken}`);
    },
  };
}
