/** @import { Person, Racer, Result } from "../net/types.js" */
import { isRemoved } from "../net/standings.js";
import { h } from "../ui/dom.js";
import { avatar, botBadge, displayName } from "../ui/people.js";
import { podiumSteps } from "./places.js";
import { outcome } from "./verdict.js";

/** A step has room for this many lines of names. */
const LINES = 3;

/**
 * A picture of the first three places, where equals share a step. The standings say the same to a screen reader.
 * @param {Result} result
 * @param {Racer[]} racers
 */
export function podium({ standings, game }, racers) {
  const present = standings.filter((standing) => !standing.absent && !isRemoved(standing));
  return podiumOf(present, racers, (standing) => outcome(standing, game));
}

/**
 * @template {Person & { place: number }} T
 * @param {T[]} standings
 * @param {Person[]} racers Decides their colours.
 * @param {(standing: T) => string} caption What a step says under its place.
 */
export function podiumOf(standings, racers, caption) {
  /** @param {T[]} sharers */
  function step(sharers) {
    const [{ place }] = sharers;
    const named = sharers.length > LINES ? sharers.slice(0, LINES - 1) : sharers;
    const others = sharers.length - named.length;
    return h(
      "div",
      { "data-place": place },
      h(
        "span",
        { class: "faces" },
        named.map((standing) => avatar(standing, racers)),
      ),
      named.map((standing) => h("b", { class: "clip", translate: "no" }, displayName(standing, standings))),
      others > 0 && h("b", { class: "clip" }, `and ${others} more`),
      sharers.every(({ bot }) => bot) && botBadge(),
      h("div", { class: "step" }, h("b", null, place), h("small", null, caption(sharers[0]))),
    );
  }

  return h("div", { class: "podium", "aria-hidden": true }, podiumSteps(standings).map(step));
}
