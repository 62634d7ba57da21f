/** @import { Card } from "../types.js" */
/** @import { Run } from "./run.js" */
/** @import { Pick } from "./selection.js" */
import { exposedCards } from "./position.js";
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
    const exposed = this.#run.free ? exposedCards(this.#run.piles) : [];
    this.#held = this.#held.filter((card) => exposed.includes(card));
    return this.#held;
  }

  /** @param {Card | undefined} card */
  holds(card) {
    return this.held.some((held) => held === card);
  }

  /** @param {number} pile */
  cardOn(pile) {
    return this.#run.piles[pile]?.at(-1);
  }

  /** @param {number} pile */
  pick(pile) {
    const card = this.cardOn(pile);
    if (card && this.#run.free) this.#settle(pick(this.held, card, this.#run.rules.matches));
  }

  /**
   * Ends a drag, which unlike a tap leaves nothing in hand when it goes wrong.
   * @param {number} pile
   */
  dropOn(pile) {
    const card = this.cardOn(pile);
    if (!card) return this.putDown();
    const picked = pick(this.held, card, this.#run.rules.matches);
    this.#settle(picked.outcome === "mismatch" ? { ...picked, held: [] } : picked);
  }

  putDown() {
    if (this.held.length > 0) this.#settle({ outcome: "released", cards: this.held, held: [] });
  }

  /** @param {Pick} picked */
  #settle(picked) {
    this.#held = picked.held;
    if (picked.outcome === "match") this.#run.play({ action: "remove", cards: picked.cards });
    this.#onPick(picked);
  }
}
