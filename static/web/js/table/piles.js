/** @import { Layout } from "../cards/layout.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Run } from "./run.js" */
import { PILES } from "../cards/layout.js";
import { shake } from "../cards/motion.js";
import { cardName } from "../cards/names.js";
import { placeNames } from "../cards/places.js";
import { isCovered } from "../cards/position.js";
import { Tableau } from "../cards/tableau.js";
import { getPref } from "../state/prefs.js";
import { h } from "../ui/dom.js";
import { PILE_KEYS } from "./keys.js";
import { listenToPointer } from "./pointer.js";
import { partnersOf } from "./selection.js";

const KEY_ROOM_PX = 30;

/**
 * The racer's own cards: a named button for each place, showing what is held, hinted and mistaken.
 * @param {Run} run
 * @param {Hand} hand
 * @param {Layout} [layout] from `loadLayout(game)`
 */
export function createPiles(run, hand, layout = PILES) {
  const { rules, shape } = run;
  const tableau = new Tableau({ playable: true, layout, rules });
  const { element, piles, furniture } = tableau;
  tableau.reserve(shape);
  listenToPointer(tableau, hand);

  const names = placeNames(rules, shape, layout.nameOf);
  const keyOf = piles.map((_, place) => layout.keyOf?.(place, shape) ?? place);
  const covered = (/** @type {number} */ place) => isCovered(run.position, place, rules);
  /** Whether a place is worth a key or a stop. One that lay over another gives way to it when emptied. */
  const inPlay = (/** @type {number} */ place) =>
    !rules.covers?.[place] || (run.places[place].length > 0 && !covered(place));

  element.setAttribute("role", "group");
  element.setAttribute("aria-label", "Your piles");
  const keys = keyOf.map((key) => h("kbd", { "aria-hidden": true, "data-key": PILE_KEYS[key] }));
  piles.forEach((pile, index) => {
    pile.setAttribute("aria-keyshortcuts", PILE_KEYS[keyOf[index]] ?? "");
    pile.append(keys[index]);
    pile.addEventListener("keydown", ({ key }) => {
      const stops = [...piles.keys()].filter((place) => place === index || inPlay(place));
      const at = stops.sort((a, b) => keyOf[a] - keyOf[b]).indexOf(index);
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) piles[stops[(at + step + stops.length) % stops.length]].focus();
    });
  });

  return {
    element,
    names,
    keys: Math.min(PILE_KEYS.length, Math.max(...keyOf) + 1),

    /** @param {number} key an index of `PILE_KEYS`, as `intentOf` gives it */
    press: (key) => hand.pick(keyOf.findIndex((each, place) => each === key && inPlay(place))),

    render() {
      const { held } = hand;
      tableau.show(run.position);
      tableau.mark("held", held);
      tableau.mark("partner", getPref("highlight") ? partnersOf(held, rules.matches) : []);
      tableau.markPlay("hinted", run.hint?.winnable ? run.hint : null);
      tableau.markPlay("mistake", run.rescued?.mistake);
      furniture?.draw?.setAttribute("aria-disabled", String(!run.allows({ action: "draw" })));
      run.places.forEach((cards, index) => {
        const pile = piles[index];
        const open = cards.length > 0 && !covered(index);
        const inviting = cards.length === 0 && run.allows({ action: "shift", cards: held, to: index });
        keys[index].style.setProperty("--depth", String(Math.max(0, cards.length - 1)));
        keys[index].hidden = !(open || inviting) || hand.holds(cards.at(-1)) || !PILE_KEYS[keyOf[index]];
        pile.tabIndex = inPlay(index) ? 0 : -1;
        pile.classList.toggle("inviting", inviting);
        pile.setAttribute(
          "aria-label",
          `${names[index]}: ${describe(cards)}${covered(index) ? ", covered" : ""}`,
        );
        pile.setAttribute("aria-pressed", String(hand.holds(cards.at(-1))));
        pile.setAttribute("aria-disabled", String(!run.free || !(open || inviting)));
      });
    },

    /** Every free card and its place, then the stock, for reading aloud. */
    read() {
      const free = run.places.flatMap((cards, place) =>
        covered(place) ? [] : cards.slice(-1).map((card) => `${names[place]}, ${cardName(card)}.`),
      );
      return [...free, furniture?.describe() ?? ""].join(" ").trim();
    },

    /** @param {boolean} shown */
    makeRoomForKeys: (shown) => tableau.setFooter(shown ? KEY_ROOM_PX : 0),

    /** @param {string[]} cards */
    shake(cards) {
      for (const node of cards.flatMap((card) => tableau.nodeOf(card) ?? [])) shake(node);
    },

    deal: () => tableau.deal(),
    destroy: () => tableau.destroy(),
  };
}

/** @param {string[]} cards */
function describe(cards) {
  const [exposed = "empty", ...buried] = cards.map(cardName).reverse();
  return `${exposed}${buried.length > 0 ? `, over ${buried.join(", ")}` : ""}`;
}
