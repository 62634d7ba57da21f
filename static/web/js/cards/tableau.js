/** @import { Card, Mechanics, Play, Position } from "../net/types.js" */
/** @import { Arrangement } from "./geometry.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Shape } from "./places.js" */
import { h } from "../ui/dom.js";
import { textScale } from "../ui/text-scale.js";
import { createCard } from "./card.js";
import { heightFor, LEAST_CARD } from "./geometry.js";
import { PILES } from "./layout.js";
import { animate, EASE } from "./motion.js";
import { NO_SHAPE, placesOf, shapeFor } from "./places.js";
import { cardsOf, isCovered } from "./position.js";

/** @typedef {{ node: HTMLElement, pile: number, depth: number, dx: number, dy: number }} Placed */

/** A watched board with narrower cards is one of many, and animating them all would keep a page busy. */
const ANIMATED_FROM_PX = 40;

/** Draws a position at the largest size that fits, and animates the difference between one and the next. */
export class Tableau {
  element = h("div", { class: "tableau" });
  /** @type {HTMLElement[]} One for each place, in the order of places.js. */
  piles = [];

  /** @type {Map<Card, Placed>} Every card drawn so far, including those that have left. */
  #cards = new Map();
  /** @type {Set<Card>} */
  #showing = new Set();
  #shape = NO_SHAPE;
  /** @type {Arrangement | null} */
  #arranged = null;
  #footer = 0;
  #playable;
  #layout;
  #rules;
  #resizes = new ResizeObserver(() => this.#arrange());

  /**
   * Playable piles are buttons, and their cards carry `data-card`.
   * @param {{ playable?: boolean, layout?: Layout, rules?: Mechanics }} [options]
   */
  constructor({ playable = false, layout = PILES, rules = {} } = {}) {
    this.#playable = playable;
    this.#layout = layout;
    this.#rules = rules;
    this.furniture = layout.furnish?.(this.element, rules, playable);
    this.#resizes.observe(this.element);
  }

  /** @param {Shape} shape to make room for, so that nothing shifts when cards return */
  reserve(shape) {
    if (shape === this.#shape) return;
    this.#shape = shape;
    const places = placesOf({ piles: shape.sizes.map(() => []) }, this.#rules, shape);
    while (this.piles.length < places.length) {
      const pile = h(this.#playable ? "button" : "span", { class: "pile" });
      this.piles.push(this.element.appendChild(pile));
    }
    this.#arrange();
  }

  /** @param {number} pixels to keep clear under each row */
  setFooter(pixels) {
    if (pixels === this.#footer) return;
    this.#footer = pixels;
    this.#arrange();
  }

  /** @param {Position} position */
  show(position) {
    this.reserve(shapeFor(position, this.#rules, this.#shape));
    const places = placesOf(position, this.#rules, this.#shape);
    const before = this.#showing;
    this.#showing = new Set(places.flat());
    const animated = this.#playable || (this.#arranged?.cardWidth ?? 0) >= ANIMATED_FROM_PX;
    const gone = [...before].filter((card) => !this.#showing.has(card));
    const kept = cardsOf(position);
    const discarded = gone.filter((card) => animated && !kept.includes(card));
    for (const card of gone) if (!discarded.includes(card)) this.nodeOf(card)?.remove();
    this.#discard(discarded);

    places.forEach((cards, pile) => {
      const covered = isCovered(position, pile, this.#rules);
      this.piles[pile].classList.toggle("vacant", cards.length === 0);
      cards.forEach((card, depth) => {
        const was = before.has(card) ? this.#cards.get(card) : undefined;
        if (was?.pile !== pile || was.depth !== depth) {
          const placed = this.#lay(card, pile, depth);
          if (animated && before.size > 0 && was?.pile !== pile) this.#arrive(card, placed, was);
        }
        this.nodeOf(card)?.classList.toggle("buried", covered || depth < cards.length - 1);
      });
    });
    this.furniture?.show(position);
  }

  /** Flies the cards out from the middle of the table, a layer at a time. */
  deal() {
    this.#arrange();
    const { clientWidth, clientHeight } = this.element;
    for (const placed of this.#cards.values()) {
      const { x, y } = this.#centreOf(placed);
      const from = `translate(${clientWidth / 2 - x}px, ${clientHeight / 2 - y}px)`;
      const delay = placed.depth * 48 + placed.pile * 7;
      animate(placed.node, { transform: [from, "none"], opacity: [0, 1, 1, 1] }, 260, {
        delay,
        fill: "backwards",
      });
    }
  }

  /** @param {Card} card */
  nodeOf(card) {
    return this.#cards.get(card)?.node;
  }

  /**
   * Gives a class to these cards and takes it from the rest.
   * @param {string} name
   * @param {Card[]} cards
   */
  mark(name, cards) {
    for (const [card, { node }] of this.#cards) node.classList.toggle(name, cards.includes(card));
    this.furniture?.mark(name, cards);
  }

  /**
   * Gives a class to a play's cards, the pile that it shifts to or the draw button, and takes it from the rest.
   * @param {string} name
   * @param {Play | null} [play]
   */
  markPlay(name, play) {
    this.mark(name, play?.cards ?? []);
    for (const [index, pile] of this.piles.entries()) pile.classList.toggle(name, index === play?.to);
    this.furniture?.draw?.classList.toggle(name, play?.action === "draw");
  }

  /**
   * Holds a card away from its place, or with no offset lets it slide back.
   * @param {Card} card
   */
  drag(card, dx = 0, dy = 0) {
    const placed = this.#cards.get(card);
    if (!placed) return;
    const away = dx !== 0 || dy !== 0;
    Object.assign(placed, { dx, dy });
    placed.node.classList.toggle("dragged", away);
    placed.node.style.transform = away ? `translate(${dx}px, ${dy}px) scale(1.06)` : "";
  }

  destroy() {
    this.#resizes.disconnect();
  }

  /**
   * @param {Card} card
   * @param {number} pile
   * @param {number} depth
   */
  #lay(card, pile, depth) {
    const placed = { node: this.nodeOf(card) ?? createCard(card), pile, depth, dx: 0, dy: 0 };
    const { node } = placed;
    this.#cards.set(card, placed);
    if (node.isConnected) for (const animation of node.getAnimations()) animation.cancel();
    this.drag(card);
    node.classList.remove("leaving");
    node.style.setProperty("--depth", String(depth));
    if (this.#playable) node.dataset.card = card;
    this.piles[pile].append(node);
    return placed;
  }

  /**
   * A card flies from its last place or from the stock. One that comes back from nowhere rises into its pile.
   * @param {Card} card
   * @param {Placed} placed
   * @param {Placed} [was]
   */
  #arrive(card, placed, was) {
    const cell = was ? undefined : this.furniture?.cellOf(card);
    const from = was
      ? this.#centreOf(was)
      : cell && { x: cell.x + cell.width / 2, y: cell.y + cell.height / 2 };
    if (!from) {
      animate(placed.node, { transform: ["translateY(35%) scale(1.1)", "none"], opacity: [0, 1] }, 220);
    } else if (was || this.#rules.stockRule !== "waste") {
      const { x, y } = this.#centreOf(placed);
      const start = `translate(${from.x + (was?.dx ?? 0) - x}px, ${from.y + (was?.dy ?? 0) - y}px)`;
      animate(
        placed.node,
        { transform: [`${start} scale(${was ? 1 : 0.5})`, "none"], zIndex: [25, 25] },
        200,
      );
    }
  }

  /**
   * The cards meet halfway, fanned, and vanish.
   * @param {Card[]} cards
   */
  #discard(cards) {
    const leaving = cards.flatMap((card) => this.#cards.get(card) ?? []);
    const centres = leaving.map((placed) => this.#centreOf(placed));
    const meetX = centres.reduce((sum, { x }, i) => sum + x + leaving[i].dx, 0) / cards.length;
    const meetY = centres.reduce((sum, { y }, i) => sum + y + leaving[i].dy, 0) / cards.length;

    leaving.forEach(({ node, dx, dy }, i) => {
      const { x, y } = centres[i];
      const side = Math.sign(x - meetX) || (i ? 1 : -1);
      /** @type {(scale: number) => string} */
      const met = (scale) =>
        `translate(${meetX - x}px, ${meetY - y}px) rotate(${side * 9}deg) scale(${scale})`;
      const keyframes = [
        { transform: `translate(${dx}px, ${dy}px) rotate(0deg) scale(1.05)`, easing: EASE },
        { transform: met(1), opacity: 1, offset: 0.55, easing: "ease-in" },
        { transform: met(0.55), opacity: 0 },
      ];
      this.drag(cards[i]);
      delete node.dataset.card;
      node.classList.add("leaving");
      animate(node, keyframes, 300, { easing: "linear" }).onfinish = () => {
        if (!this.#showing.has(cards[i])) node.remove();
      };
    });
  }

  /** @param {Placed} placed */
  #centreOf({ pile, depth }) {
    if (!this.#arranged) return { x: 0, y: 0 };
    const { cardWidth, step, slots } = this.#arranged;
    return { x: slots[pile].x + cardWidth / 2, y: slots[pile].y + depth * step + cardWidth * 0.7 };
  }

  #arrange() {
    const { clientWidth, clientHeight } = this.element;
    if (this.piles.length === 0) return;
    this.#arranged = this.#layout.arrange(this.#shape, clientWidth, clientHeight, this.#footer, this.#rules);
    const { cardWidth, step, gap, slots } = this.#arranged;
    setPixels(this.element, { "card-width": cardWidth, step, gap });
    for (const [pile, { x, y, height, look }] of slots.entries()) {
      setPixels(this.piles[pile], { x, y, height });
      if (look) this.piles[pile].dataset.look = look;
    }
    this.furniture?.arrange(this.#arranged);
    // A resize observer must not resize what it observes, so this waits for the next frame.
    if (this.#playable) requestAnimationFrame(() => this.#claimHeight());
  }

  /** Keeps the cards large enough to play, and larger for someone who has asked for large text. */
  #claimHeight() {
    const { clientWidth, style } = this.element;
    const cardWidthAt = (/** @type {number} */ height) =>
      this.#layout.arrange(this.#shape, clientWidth, height, this.#footer, this.#rules).cardWidth;
    style.minHeight = `${heightFor(cardWidthAt, LEAST_CARD * textScale())}px`;
  }
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} lengths
 */
function setPixels(element, lengths) {
  for (const [name, length] of Object.entries(lengths)) element.style.setProperty(`--${name}`, `${length}px`);
}
