/** @import { Tableau } from "../cards/tableau.js" */
/** @import { Hand } from "./hand.js" */

/** A press that travels less than this many pixels is a tap. */
const DRAG_FROM = 8;

/** A click this soon after a pointer event only repeats it. */
const ECHO_MS = 400;

/**
 * Plays by tapping and dragging. A card is picked on the press, not the release, and the whole
 * column of a pile is its target.
 * @param {Tableau} tableau
 * @param {Hand} hand
 */
export function listenToPointer(tableau, hand) {
  const { element, piles } = tableau;
  /** @type {{ from: PointerEvent, pile: number, card: string, wasHeld: boolean, dragged: boolean } | null} */
  let press = null;
  let pointedAt = -ECHO_MS;

  /** @param {Event} event */
  const pileOf = ({ target }) => piles.findIndex((pile) => pile.contains(/** @type {Node} */ (target)));

  /** @param {Event} event */
  const onDraw = ({ target }) => tableau.furniture?.draw?.contains(/** @type {Node} */ (target));

  /**
   * Where places overlap, the later one lies on top.
   * @param {PointerEvent} event
   */
  const pileUnder = ({ clientX, clientY }) =>
    piles.findLastIndex((pile) => {
      if (pile.matches(".vacant[data-look=bare]")) return false;
      const { left, right, top, bottom } = pile.getBoundingClientRect();
      return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
    });

  /** @param {number} target */
  function aimAt(target) {
    for (const [index, pile] of piles.entries()) pile.classList.toggle("target", index === target);
  }

  function letGo() {
    if (press) tableau.drag(press.card);
    press = null;
    aimAt(-1);
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    pointedAt = event.timeStamp;
    const pile = pileOf(event);
    const card = hand.cardOn(pile);
    const wasHeld = hand.holds(card);
    if (onDraw(event)) hand.draw();
    else if (!card) hand.dropOn(pile);
    else if (!wasHeld) hand.pick(pile);
    letGo();
    if (card && hand.holds(card)) {
      press = { from: event, pile, card, wasHeld, dragged: false };
      piles[pile].setPointerCapture(event.pointerId);
    }
  });

  element.addEventListener("pointermove", (event) => {
    if (press?.from.pointerId !== event.pointerId) return;
    if (!hand.holds(press.card)) return letGo();
    const dx = event.clientX - press.from.clientX;
    const dy = event.clientY - press.from.clientY;
    press.dragged ||= Math.hypot(dx, dy) > DRAG_FROM;
    if (!press.dragged) return;
    const target = pileUnder(event);
    aimAt(target === press.pile ? -1 : target);
    tableau.drag(press.card, dx, dy);
  });

  element.addEventListener("pointerup", (event) => {
    pointedAt = event.timeStamp;
    if (press?.from.pointerId !== event.pointerId) return;
    const target = press.dragged ? pileUnder(event) : press.pile;
    if (hand.holds(press.card)) {
      if (target !== press.pile) hand.dropOn(target);
      else if (press.wasHeld && !press.dragged) hand.pick(target);
    }
    letGo();
  });

  element.addEventListener("pointercancel", letGo);
  element.addEventListener("contextmenu", (event) => press && event.preventDefault());

  // Enter, Space and screen readers click without pointing.
  element.addEventListener("keydown", () => {
    pointedAt = -ECHO_MS;
  });
  element.addEventListener("click", (event) => {
    if (event.timeStamp - pointedAt <= ECHO_MS) return;
    if (onDraw(event)) hand.draw();
    else hand.pick(pileOf(event));
  });
}
