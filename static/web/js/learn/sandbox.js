/** @import { Pick } from "../table/selection.js" */
/** @import { BoardMessage, Card, Piles, Rules } from "../types.js" */
import { Hand } from "../table/hand.js";
import { intentOf } from "../table/keys.js";
import { mismatchOf } from "../table/notice.js";
import { createPiles } from "../table/piles.js";
import { Run } from "../table/run.js";
import { playSound } from "../table/sounds.js";

const COVERED = "That card is covered. Only the last card of a pile can be played.";

/**
 * A few cards that play exactly as a race's do, with no server behind them.
 * @param {Piles} opening
 * @param {Rules} rules
 * @param {(fault: string) => void} onChange hears each play, and why an attempt at one went wrong
 */
export function createSandbox(opening, rules, onChange) {
  const board = boardOf(opening, rules);
  // No move is ever acknowledged, so the whole game is the run's own prediction.
  const run = new Run(board, { send: () => true, now: Date.now, storage: null });
  const hand = new Hand(run, onPick);
  const piles = createPiles(run, hand);
  const { element } = piles;
  /** @type {Card[]} */
  let pointed = [];

  function render() {
    run.hint = pointed.length > 0 ? { winnable: true, action: "remove", cards: pointed } : null;
    piles.render();
  }

  /** @param {Pick} picked */
  function onPick({ outcome, cards }) {
    if (outcome === "match") pointed = [];
    render();
    if (outcome === "match") {
      playSound("pair");
      onChange("");
    } else if (outcome === "mismatch") {
      // A newcomer starts afresh, where a racer keeps the second card in hand.
      hand.putDown();
      piles.shake(cards);
      playSound("wrong");
      onChange(mismatchOf(cards, rules).text);
    }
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
  });
  element.classList.add("sandbox");
  render();

  return {
    element,
    run,

    /** Lights up a pair that is open. */
    pointOut() {
      pointed = run.plays[0] ?? [];
      render();
    },

    restart() {
      hand.putDown();
      // A cleared run takes no restart, so the opening comes back as a board that is past every move.
      board.seq += run.waiting;
      run.onBoard(board);
      pointed = [];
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
 * @param {Piles} piles
 * @param {Rules} rules
 * @returns {BoardMessage}
 */
function boardOf(piles, rules) {
  return {
    type: "board",
    raceId: "",
    seq: 0,
    epoch: 0,
    piles,
    left: piles.flat().length,
    state: "racing",
    frozenUntil: null,
    opening: { piles },
    line: [],
    hintFreezeMs: 0,
    rescueFreezeMs: 0,
    rules,
  };
}
