/** @import { Child } from "../ui/dom.js" */

import { button } from "../ui/controls.js";
import { enterSolo } from "./enter.js";

/**
 * A button that opens a room for one and goes there.
 * @param {string} variants
 * @param {string} gameId
 * @param {() => object} request the body for `POST /solo`, as of the press
 * @param {...Child} children
 */
export function soloButton(variants, gameId, request, ...children) {
  const start = () => enterSolo(element, { game: gameId, ...request() });
  /** @type {HTMLElement} */
  const element = button(variants, start, ...children);
  return element;
}
