/** @import { Layout } from "../cards/layout.js" */
/** @import { ActionName } from "./actions.js" */
/** @import { Stakes } from "./questions.js" */
/** @import { Run } from "./run.js" */
/** @import { Pick } from "./selection.js" */

import { cardName, cardNames, listOf } from "../cards/names.js";
import { freeCards } from "../cards/position.js";
import { markLearned } from "../state/learned.js";
import { plural } from "../text/format.js";
import { amountOf, countOf } from "../text/tally.js";
import { announce } from "../ui/announce.js";
import { confirmDialog } from "../ui/dialog.js";
import { whyNot } from "./actions.js";
import { Hand } from "./hand.js";
import { adviceOf, mismatchOf, noticeOf } from "./notice.js";
import { createNoticeLine } from "./notice-line.js";
import { createPiles } from "./piles.js";
import { questionBefore } from "./questions.js";
import { playSound } from "./sounds.js";

/** The last pairs climb a scale, so that the finish can be heard coming. */
const HOME_STRAIGHT = [0, 12, 11, 9, 7, 5, 4, 2];

/**
 * A run being played: its piles and notice line, and the sounds and speech that answer each input.
 * It knows nothing of rivals or rooms.
 * @param {Run} run
 * @param {{ game: string, layout: Layout, stakes: () => Stakes, now: () => number, onChange: () => void }} setting `onChange` must call `render`.
 */
export function createPlay(run, { game, layout, stakes, now, onChange }) {
  const hand = new Hand(run, onPick);
  const piles = createPiles(run, hand, layout);
  const line = createNoticeLine();
  let was = { deadEnd: false, frozen: false };

  /** The position as last drawn, which a play is compared with. */
  let drawn = run.position;

  const remaining = () => `${amountOf(game, run.left)} left.`;

  /** @param {Pick} picked */
  function onPick({ outcome, cards, why }) {
    const before = drawn;
    line.dismiss();
    if (outcome === "mismatch") line.flash(mismatchOf(cards, run.rules));
    if (why) line.flash({ tone: "warn", icon: "close", title: "", text: why });
    onChange();

    /** @param {string} news */
    const tell = (news) => run.state === "racing" && !run.deadEnd && announce(news.trim());
    if (outcome === "match") {
      markLearned(game);
      playSound("pair", HOME_STRAIGHT[countOf(game, run.left)] ?? 0);
      const freed = freedSince(before, run.rules.stockRule === "refill" ? "Dealt" : "Uncovered");
      tell(`${cards.length === 2 ? "Paired" : `Removed ${cardNames(cards)}`}. ${freed}${remaining()}`);
    } else if (outcome === "drawn") {
      playSound("draw");
      const turned = run.position.waste?.at(-1);
      const next = freedSince(before, "Next is") || "The stock is empty.";
      if (run.rules.stockRule === "piles") tell(freedSince(before, "Dealt"));
      else tell(turned ? `${cardName(turned)} to the waste. ${next}` : `Redealt. ${next}`);
    } else if (outcome === "shifted") {
      playSound("draw");
      tell(
        `Moved ${cardNames(cards)} to pile ${Number(run.line.at(-1)?.to) + 1}. ${freedSince(before, "Uncovered")}`,
      );
    } else if (outcome === "mismatch" || outcome === "refused") {
      playSound("wrong");
      piles.shake(cards);
    } else {
      playSound("pick", outcome === "held" ? 0 : -5);
      announce(`${cardNames(cards)} ${outcome === "held" ? "held" : "put down"}.`);
    }
  }

  /**
   * The cards that have come free, with their places where a player could not know them.
   * @param {Run["position"]} before
   * @param {string} verb
   */
  function freedSince(before, verb) {
    const old = freeCards(before, run.rules);
    const fresh = freeCards(run.position, run.rules).filter((card) => !old.includes(card));
    const placeOf = (/** @type {string} */ card) =>
      piles.names[run.places.findIndex((cards) => cards.includes(card))];
    const told = fresh.map((card) => cardName(card) + (run.rules.stockRule ? ` (${placeOf(card)})` : ""));
    return told.length > 0 ? `${verb} ${listOf(told)}. ` : "";
  }

  /** @param {string} text */
  function warn(text) {
    if (text) line.flash({ tone: "warn", icon: "info", title: "", text });
    onChange();
  }

  /** @param {ActionName} action */
  async function act(action) {
    if (action === "hint" && stakes().rated) return warn("Hints are off in rated races.");
    if (!run.allows({ action })) return warn(whyNot(action, run));
    const question = questionBefore(action, stakes());
    if (question && !(await confirmDialog(question))) return;
    hand.putDown();
    line.dismiss();
    // The connection may have gone while the question was open.
    if (!run.play({ action })) return warn(whyNot(action, run));
    onChange();
    if (action === "undo" || action === "restart") {
      playSound("back");
      announce(`${action === "undo" ? "Undone" : "Restarted"}. ${remaining()}`);
    }
  }

  /** Marks the changes that come from the server or the clock as well as from an input. */
  function remark() {
    const { deadEnd, frozen } = run;
    if (frozen && !was.frozen) {
      line.dismiss();
      playSound("freeze");
      announce(
        `Frozen for ${plural(Math.ceil((run.frozenUntil - now()) / 1000), "second")}. ${adviceOf(run, cardNames)}`,
      );
    } else if (!frozen && was.frozen && run.state === "racing") {
      playSound("thaw");
      announce("Play on.", { urgent: true });
    }
    if (deadEnd && !was.deadEnd) {
      playSound("deadEnd");
      announce("Dead end. Undo, restart or take a rescue.", { urgent: true });
    }
    was = { deadEnd, frozen };
  }

  function tick() {
    remark();
    piles.element.classList.toggle("frozen", run.frozen);
    line.render(noticeOf(run, now()));
  }

  return {
    piles,
    hand,
    notice: line.element,
    act,
    warn,

    render() {
      drawn = run.position;
      piles.render();
      tick();
    },

    /** Keeps the notice line up with the clock. */
    tick: () => (run.frozen === was.frozen ? tick() : onChange()),

    readPiles: () => announce(piles.read()),
  };
}
