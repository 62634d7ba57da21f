/** @import { Hand } from "./hand.js" */
/** @import { Run } from "./run.js" */
import { shake } from "../cards/motion.js";
import { cardName } from "../cards/names.js";
import { Tableau } from "../cards/tableau.js";
import { h } from "../dom.js";
import { getPref } from "../prefs.js";
import { PILE_KEYS } from "./keys.js";
import { listenToPointer } from "./pointer.js";
import { partnersOf } from "./selection.js";

const KEY_ROOM_PX = 30;

/**
 * The racer's own cards: a named button for each pile, showing what is held, hinted and mistaken.
 * @param {Run} run
 * @param {Hand} hand
 */
export function createPiles(run, hand) {
  const tableau = new Tableau({ playable: true });
  const { element, piles } = tableau;
  tableau.reserve(run.opening.map((pile) => pile.length));
  listenToPointer(tableau, hand);

  element.setAttribute("role", "group");
  element.setAttribute("aria-label", "Your piles");
  const keys = piles.map((_, index) => h("kbd", { "aria-hidden": true, "data-key": PILE_KEYS[index] }));
  piles.forEach((pile, index) => {
    pile.setAttribute("aria-keyshortcuts", PILE_KEYS[index]);
    pile.append(keys[index]);
    pile.addEventListener("keydown", ({ key }) => {
      if (key === "ArrowLeft") piles.at(index - 1)?.focus();
      if (key === "ArrowRight") piles[(index + 1) % piles.length].focus();
    });
  });

  return {
    element,

    render() {
      const { held } = hand;
      tableau.show(run.piles);
      tableau.mark("held", held);
      tableau.mark("partner", getPref("highlight") ? partnersOf(held, run.rules.matches) : []);
      tableau.mark("hinted", run.hint?.winnable ? run.hint.cards : []);
      tableau.mark("mistake", run.rescued?.mistake.cards ?? []);
      run.piles.forEach((cards, index) => {
        keys[index].style.setProperty("--depth", String(cards.length - 1));
        keys[index].hidden = cards.length === 0 || hand.holds(cards.at(-1));
        piles[index].setAttribute("aria-label", describePile(cards, index));
        piles[index].setAttribute("aria-pressed", String(hand.holds(cards.at(-1))));
        piles[index].setAttribute("aria-disabled", String(!run.free || cards.length === 0));
      });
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

/**
 * @param {string[]} cards
 * @param {number} index
 */
function describePile(cards, index) {
  const [exposed = "empty", ...buried] = cards.map(cardName).reverse();
  return `Pile ${index + 1}: ${exposed}${buried.length > 0 ? `, over ${buried.join(", ")}` : ""}`;
}
