import { COURTS, PIPS, RANK_STROKES, SUIT_SHAPES, WAIST } from "./art.js";

/**
 * Each face is drawn once and cloned, since a page of live boards shows it many times.
 * @type {Map<string, HTMLElement>}
 */
const drawn = new Map();

/**
 * A face-up card, sized by `--card-width`. It is a picture: whatever holds it supplies the name.
 * @param {string} code a rank then a suit, such as "TH"
 * @returns {HTMLElement}
 */
export function createCard(code) {
  const card = drawn.get(code) ?? drawCard(code.charAt(0), code.charAt(1));
  drawn.set(code, card);
  return /** @type {HTMLElement} */ (card.cloneNode(true));
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function drawCard(rank, suit) {
  /** @type {(ink: string, x: number, y: number, scale: number) => SVGElement} */
  const pip = (ink, x, y, scale) => path(ink, SUIT_SHAPES[suit], `translate(${x} ${y}) scale(${scale})`);

  const face = svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" });
  face.append(path("rank", RANK_STROKES[rank], "translate(11 9)"), pip("suit", 78, 21, 1.38));

  const court = COURTS[rank];
  if (court) {
    face.append(...court.map(([ink, outline]) => path(ink, outline)), pip("skin", 50, 122, 0.68));
  } else {
    const [scale, centres] = PIPS[rank];
    face.append(...centres.map(([x, y]) => pip("suit", x, y, y > WAIST ? -scale : scale)));
  }

  const card = document.createElement("span");
  card.className = "playing-card";
  card.dataset.suit = suit;
  card.append(face);
  return card;
}

/**
 * @param {string} ink
 * @param {string} d
 * @param {string} [transform]
 */
function path(ink, d, transform) {
  return svg("path", { class: `ink-${ink}`, d, ...(transform && { transform }) });
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
