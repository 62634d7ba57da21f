/** @import { Pick } from "../table/selection.js" */
/** @import { BoardMessage, Play, Position, Rules } from "../net/types.js" */
/** @import { Subject } from "./course.js" */
/** @import { Sketch } from "./notation.js" */

import { cardsOf } from "../cards/position.js";
import { Hand } from "../table/hand.js";
import { intentOf } from "../table/keys.js";
import { mismatchOf } from "../table/notice.js";
import { createPiles } from "../table/piles.js";
import { Run } from "../table/run.js";
import { playSound } from "../table/sounds.js";
import { readSketch } from "./notation.js";

const COVERED = "That card is covered. Clear what lies on it first.";

/**
 * A few cards that play exactly as a race's do, with no server behind them.
 * @param {Sketch} sketch
 * @param {Subject} subject
 * @param {(fault: string) => void} onChange hears each play, and why an attempt at one went wrong
 * @param {(play: Play, index: number) => string} [objection] a reason to take back a legal play, if there is one
 */
export function createSandbox(sketch, { game, layout }, onChange, objection) {
  const { opening, rules } = readSketch(sketch, game.mechanics);
  const board = boardOf(opening, rules);
  // No move is ever acknowledged, so the whole game is the run's own prediction.
  const run = new Run(board, { send: () => true, now: Date.now });
  const hand = new Hand(run, onPick);
  const piles = createPiles(run, hand, layout);
  const { element } = piles;
  /** @type {Play | null} */
  let pointed = null;

  function render() {
    run.hint = pointed && { winnable: true, ...pointed };
    piles.render();
  }

  /** @param {Pick} picked */
  function onPick({ outcome, cards, why = "" }) {
    if (outcome === "held" || outcome === "released") return render();
    if (outcome === "mismatch") return refuse(cards, mismatchOf(cards, rules).text);
    if (outcome === "refused") return refuse(cards, why);
    const last = run.line.length - 1;
    const reason = objection?.(run.line[last], last);
    if (reason) {
      run.play({ action: "undo" });
      return refuse(cards, reason);
    }
    pointed = null;
    render();
    if (outcome === "match") playSound("pair");
    onChange("");
  }

  /** @type {(cards: string[], fault: string) => void} */
  function refuse(cards, fault) {
    // A newcomer starts afresh, where a racer keeps the second card in hand.
    hand.putDown();
    render();
    piles.shake(cards);
    playSound("wrong");
    onChange(fault);
  }

  // A race takes a press anywhere on a pile for its exposed card, which here would hide the rule.
  element.addEventListener(
    "pointerdown",
    (event) => {
      const card = buriedUnder(event);
      if (!card) return;
      event.stopPropagation();
      piles.shake([card]);
      onChange(COVERED);
    },
    { capture: true },
  );
  element.addEventListener("click", (event) => buriedUnder(event) && event.stopPropagation(), {
    capture: true,
  });
  element.addEventListener("keydown", (event) => {
    const intent = intentOf(event);
    if (typeof intent === "number") piles.press(intent);
    // Space stays with the focused button, as it does elsewhere on a page.
    else if (intent === "draw" && event.key !== " ") hand.draw();
  });
  element.classList.add("sandbox");
  if (rules.stockRule) element.dataset.stock = rules.stockRule;
  render();

  return {
    element,
    run,

    /** @param {Play} play to light up, until the next one is made */
    pointOut(play) {
      pointed = play;
      render();
    },

    restart() {
      hand.putDown();
      // A cleared run takes no restart, so the opening comes back as a board that is past every move.
      board.seq += run.waiting;
      run.onBoard(board);
      pointed = null;
      render();
      onChange("");
    },

    destroy: piles.destroy,
  };
}

/** @param {Event} event */
const buriedUnder = ({ target }) =>
  target instanceof Element ? target.closest(".buried")?.getAttribute("data-card") : null;

/**
 * @param {Position} opening
 * @param {Rules} rules
 * @returns {BoardMessage}
 */
function boardOf(opening, rules) {
  return {
    type: "board",
    raceId: "",
    seq: 0,
    epoch: 0,
    ...opening,
    left: cardsOf(opening).length,
    state: "racing",
    frozenUntil: null,
    opening,
    line: [],
    hintFreezeMs: 0,
    rescueFreezeMs: 0,
    mechanics: rules,
  };
}
