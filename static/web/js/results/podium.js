/** @import { Racer, Result } from "../net/types.js" */
import { h } from "../ui/dom.js";
import { avatar, botBadge, displayName } from "../ui/people.js";
import { outcome } from "./verdict.js";

/**
 * A picture of the first three. The standings say the same to a screen reader.
 * @param {Result} result
 * @param {Racer[]} racers
 */
export function podium({ standings, game }, racers) {
  return h(
    "div",
    { class: "podium", "aria-hidden": true },
    standings
      .slice(0, 3)
      .map((standing) =>
        h(
          "div",
          { "data-place": standing.place },
          avatar(standing, racers),
          h("b", { class: "clip", translate: "no" }, displayName(standing, standings)),
          standing.bot && botBadge(),
          h(
            "div",
            { class: "step" },
            h("b", null, standing.place),
            h("small", null, outcome(standing, game)),
          ),
        ),
      ),
  );
}
