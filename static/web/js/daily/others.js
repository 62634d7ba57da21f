/** @import { Daily, Game } from "../net/types.js" */

import { dailyPath } from "../app/paths.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { stateBadge } from "./card.js";

/**
 * The way to each daily deal that the page does not show in full.
 * @param {{ game: Game, daily: Daily }[]} deals
 */
export function otherDailies(deals) {
  const links = deals.map(({ game, daily }) =>
    h(
      "li",
      null,
      h(
        "a",
        { href: dailyPath(game.id) },
        emblem(game.id),
        h("span", null, h("b", null, game.name), " ", stateBadge(daily.attempt)),
      ),
    ),
  );
  return h("section", { class: "daily-others" }, h("h2", null, "More deals today"), h("ul", null, links));
}
