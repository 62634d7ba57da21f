import { getPref, onPref } from "../state/prefs.js";
import { h, svg } from "../ui/dom.js";
import { COURTS, PIPS, RANK_STROKES, SUIT_SHAPES, WAIST } from "./art.js";

/**
 * Each face is drawn once and cloned, since a page of live boards shows it many times.
 * @type {Map<string, HTMLElement>}
 */
const drawn = new Map();

/** @param {boolean} on */
const setFourColour = (on) => document.documentElement.toggleAttribute("data-four-colour", on);
setFourColour(getPref("fourColour"));
onPref("fourColour", setFourColour);

/**
 * A face-up card, styled by cards.css and sized by `--card-width`. It is a picture: whatever holds it
 * supplies the name.
 * @param {string} code a rank then a suit, such as "TH"
 * @returns {HTMLElement}
 */
export function createCard(code) {
  const card = drawn.get(code) ?? drawCard(code[0], code[1]);
  drawn.set(code, card);
  return /** @type {HTMLElement} */ (card.cloneNode(true));
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function drawCard(rank, suit) {
  /** @type {(ink: string, d: string, transform?: string) => SVGElement} */
  const path = (ink, d, transform) => svg("path", { class: `ink-${ink}`, d, transform });
  /** @type {(ink: string, x: number, y: number, scale: number) => SVGElement} */
  const pip = (ink, x, y, scale) => path(ink, SUIT_SHAPES[suit], `translate(${x} ${y}) scale(${scale})`);

  const index = [path("rank", RANK_STROKES[rank], "translate(11 9)"), pip("suit", 78, 21, 1.38)];
  const picture = COURTS[rank]
    ? [...COURTS[rank].map(([ink, outline]) => path(ink, outline)), pip("skin", 50, 122, 0.68)]
    : PIPS[rank].at.map(([x, y]) => pip("suit", x, y, y > WAIST ? -PIPS[rank].scale : PIPS[rank].scale));

  const face = svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, index, svg("g", null, picture));
  return h("span", { class: "playing-card", "data-suit": suit }, face);
}
