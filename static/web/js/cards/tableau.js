/** @import { Card, Piles } from "../types.js" */
/** @import { Layout } from "./geometry.js" */
import { h } from "../dom.js";
import { createCard } from "./card.js";
import { layOut } from "./geometry.js";
import { animate, EASE } from "./motion.js";

/** @typedef {{ node: HTMLElement, pile: number, depth: number, dx: number, dy: number }} Placed */

/** A watched board with narrower cards is one of many, and animating them all would keep a page busy. */
const ANIMATED_FROM_PX = 40;

/** Draws piles at the largest size that fits, and animates the difference between two positions. */
export class Tableau {
  element = h("div", { class: "tableau" });
  /** @type {HTMLElement[]} */
  piles = [];

  /** @type {Map<Card, Placed>} Every card drawn so far, including those that have left. */
  #cards = new Map();
  /** @type {Set<Card>} */
  #showing = new Set();
  /** @type {number[]} The most cards that each pile has to have room for. */
  #sizes = [];
  /** @type {Layout | null} */
  #layout = null;
  #footer = 0;
  #playable;
  #resizes = new ResizeObserver(() => this.#arrange());

  /** @param {{ playable?: boolean }} [options] Playable piles are buttons, and their cards carry `data-card`. */
  constructor({ playable = false } = {}) {
    this.#playable = playable;
    this.#resizes.observe(this.element);
  }

  /**
   * Makes room for piles of these sizes, so that nothing shifts when cards return.
   * @param {number[]} sizes
   */
  reserve(sizes) {
    if (sizes.every((size, pile) => size <= this.#sizes[pile])) return;
    this.#sizes = sizes.map((size, pile) => Math.max(size, this.#sizes[pile] ?? 0));
    while (this.piles.length < sizes.length) {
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

  /** @param {Piles} piles */
  show(piles) {
    this.reserve(piles.map((pile) => pile.length));
    const before = this.#showing;
    this.#showing = new Set(piles.flat());
    const gone = [...before].filter((card) => !this.#showing.has(card));
    const animated = this.#playable || (this.#layout?.cardWidth ?? 0) >= ANIMATED_FROM_PX;
    if (animated) this.#discard(gone);
    else for (const card of gone) this.nodeOf(card)?.remove();

    piles.forEach((cards, pile) => {
      cards.forEach((card, depth) => {
        if (!before.has(card)) this.#lay(card, pile, depth, animated && before.size > 0);
        this.#cards.get(card)?.node.classList.toggle("buried", depth < cards.length - 1);
      });
    });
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
   * @param {boolean} returning
   */
  #lay(card, pile, depth, returning) {
    const node = this.nodeOf(card) ?? createCard(card);
    this.#cards.set(card, { node, pile, depth, dx: 0, dy: 0 });
    if (node.isConnected) for (const animation of node.getAnimations()) animation.cancel();
    node.classList.remove("leaving");
    node.style.setProperty("--depth", String(depth));
    if (this.#playable) node.dataset.card = card;
    this.piles[pile].append(node);
    if (returning) animate(node, { transform: ["translateY(35%) scale(1.1)", "none"], opacity: [0, 1] }, 220);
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
    if (!this.#layout) return { x: 0, y: 0 };
    const { cardWidth, step, slots } = this.#layout;
    return { x: slots[pile].x + cardWidth / 2, y: slots[pile].y + depth * step + cardWidth * 0.7 };
  }

  #arrange() {
    const { clientWidth, clientHeight } = this.element;
    if (this.#sizes.length === 0) return;
    this.#layout = layOut(this.#sizes, clientWidth, clientHeight, this.#footer);
    const { cardWidth, step, gap, slots } = this.#layout;
    setPixels(this.element, { "card-width": cardWidth, step, gap });
    for (const [pile, slot] of slots.entries()) setPixels(this.piles[pile], slot);
  }
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} lengths
 */
function setPixels(element, lengths) {
  for (const [name, length] of Object.entries(lengths)) element.style.setProperty(`--${name}`, `${length}px`);
}
