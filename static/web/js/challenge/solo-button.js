/** @import { Child } from "../ui/dom.js" */

import { enterRoom } from "../app/enter.js";
import { guideNewcomer } from "../app/newcomer.js";
import { button } from "../ui/controls.js";

/**
 * A button that opens a room for one and goes there. A newcomer is taught the game first, because
 * the clock starts as they arrive.
 * @param {string} variants
 * @param {string} gameId
 * @param {() => object} request the body for `POST /solo`, as of the press
 * @param {...Child} children
 */
export function soloButton(variants, gameId, request, ...children) {
  const start = () => enterRoom(element, "/solo", request(), () => guideNewcomer(gameId));
  /** @type {HTMLElement} */
  const element = button(variants, start, ...children);
  return element;
}
