/** @import { Game, Room } from "../net/types.js" */
import { findGame } from "../text/describe.js";
import { plural } from "../text/format.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { avatar, displayName } from "../ui/people.js";

const FACES = 5;

/**
 * A way into the race most worth watching. It stays hidden until there has been one.
 */
export function createWatchNow() {
  const slot = h("div");
  const quiet = h(
    "p",
    { class: "soft" },
    "No public race is on just now. When one starts, you can look in from here.",
  );

  /** @param {Room[]} rooms */
  function update(rooms) {
    const races = rooms.flatMap(({ code, race }) => (race ? [{ key: code, ...race }] : []));
    // Watchers see the cards only when a race is not rated.
    const best = races.sort((a, b) => Number(a.rated) - Number(b.rated) || b.racers.length - a.racers.length);
    element.hidden &&= best.length === 0;
    quiet.hidden = best.length > 0;
    syncList(slot, best.slice(0, 1), ({ key, game, racers }) =>
      h(
        "div",
        { class: "watch-now felt on-felt" },
        h(
          "span",
          { class: "faces" },
          racers.slice(0, FACES).map((racer) => avatar(racer, racers)),
        ),
        h(
          "p",
          null,
          h(
            "b",
            { translate: "no" },
            racers
              .slice(0, 2)
              .map((racer) => displayName(racer, racers))
              .join(" v "),
          ),
          h("small", null, `${findGame(game).name} · ${plural(racers.length, "racer")}`),
        ),
        h("a", { class: "button solid", href: `/watch/${key}` }, icon("eye"), "Watch now"),
      ),
    );
  }

  const element = h(
    "section",
    { class: "home-watch", tabindex: -1, hidden: true },
    h("h2", null, "Live now"),
    quiet,
    slot,
  );
  return { element, update };
}
