/** @import { Card } from "../net/types.js" */
/** @import { Run } from "./run.js" */
/** @import { Pick } from "./selection.js" */
import { cardName } from "../cards/names.js";
import { freeCards, hasDraw, isCovered } from "../cards/position.js";
import { pick } from "./selection.js";

/** The cards that a racer has picked up. Pointer and keyboard both play through it. */
export class Hand {
  /** @type {Card[]} */
  #held = [];
  #run;
  #onPick;

  /**
   * @param {Run} run
   * @param {(pick: Pick) => void} onPick hears each pick, after any play that it makes
   */
  constructor(run, onPick) {
    this.#run = run;
    this.#onPick = onPick;
  }

  /** A card that a rollback has covered, or a freeze has locked, is no longer held. */
  get held() {
    const exposed = this.#run.free ? freeCards(this.#run.position, this.#run.rules) : [];
    this.#held = this.#held.filter((card) => exposed.includes(card));
    return this.#held;
  }

  /** @param {Card | undefined} card */
  holds(card) {
    return this.held.some((held) => held === card);
  }

  /** @param {number} place */
  cardOn(place) {
    return this.#run.places[place]?.at(-1);
  }

  /** @param {number} place whose card to pick, or to which to shift the one held */
  pick(place) {
    const card = this.cardOn(place);
    const { free, position, rules } = this.#run;
    if (!free) return;
    if (!card) this.#shiftTo(place);
    else if (isCovered(position, place, rules))
      this.#refuse([card], `The ${cardName(card)} is still covered.`);
    else this.#settle(pick(this.held, card, rules.matches));
  }

  /**
   * Ends a drag, which unlike a tap leaves nothing in hand when it goes wrong.
   * @param {number} place
   */
  dropOn(place) {
    const card = this.cardOn(place);
    const { position, rules } = this.#run;
    if (!card) return this.#shiftTo(place) || this.putDown();
    if (isCovered(position, place, rules)) return this.pick(place);
    if (this.holds(card)) return;
    const picked = pick(this.held, card, rules.matches);
    const wrong = picked.outcome === "mismatch" || picked.cards.length === 1;
    this.#settle(wrong ? { outcome: "mismatch", cards: [...this.held, card], held: [] } : picked);
  }

  /** Turns a card, deals a row or redeals, as the rules and the stock have it. */
  draw() {
    const run = this.#run;
    if (!run.free || !hasDraw(run.rules)) return;
    if (run.play({ action: "draw" })) this.#settle({ outcome: "drawn", cards: [], held: [] });
    else
      this.#refuse(
        [],
        run.position.waste?.length ? "That was the last pass through the stock." : "The stock is empty.",
      );
  }

  putDown() {
    if (this.held.length > 0) this.#settle({ outcome: "released", cards: this.held, held: [] });
  }

  /**
   * @param {number} to an empty place
   * @returns {boolean} whether it is one that cards shift to
   */
  #shiftTo(to) {
    const run = this.#run;
    if (!run.free || !run.rules.shifts || !run.piles[to]) return false;
    const cards = this.held;
    if (run.play({ action: "shift", cards, to })) this.#settle({ outcome: "shifted", cards, held: [] });
    else if (cards.length > 0) this.#refuse(cards, "Only a card from a pile can move to an empty one.");
    else this.#refuse([], "Pick a card first, then the empty pile to move it to.");
    return true;
  }

  /** @type {(cards: Card[], why: string) => void} */
  #refuse(cards, why) {
    this.#settle({ outcome: "refused", cards, held: [], why });
  }

  /** @param {Pick} picked */
  #settle(picked) {
    this.#held = picked.held;
    if (picked.outcome === "match") this.#run.play({ action: "remove", cards: picked.cards });
    this.#onPick(picked);
  }
}
