/** @import { ActionName } from "./actions.js" */
/** @import { Run } from "./run.js" */
/** @import { Pick } from "./selection.js" */
import { announce } from "../announce.js";
import { cardName, cardNames } from "../cards/names.js";
import { confirmDialog } from "../dialog.js";
import { plural } from "../format.js";
import { markLearned } from "../learn/learned.js";
import { whyNot } from "./actions.js";
import { Hand } from "./hand.js";
import { adviceOf, mismatchOf, noticeOf } from "./notice.js";
import { createNoticeLine } from "./notice-line.js";
import { createPiles } from "./piles.js";
import { exposedCards } from "./position.js";
import { playSound } from "./sounds.js";

/** The last pairs climb a scale, so that the finish can be heard coming. */
const HOME_STRAIGHT = [0, 12, 11, 9, 7, 5, 4, 2];

/**
 * A run being played: its piles and notice line, and the sounds and speech that answer each input.
 * It knows nothing of rivals or rooms.
 * @param {Run} run
 * @param {{ game: string, hints: boolean, alone: boolean, now: () => number, onChange: () => void }} setting `onChange` must call `render`.
 */
export function createPlay(run, { game, hints, alone, now, onChange }) {
  const hand = new Hand(run, onPick);
  const piles = createPiles(run, hand);
  const line = createNoticeLine();
  let was = { deadEnd: false, frozen: false };

  const pairsLeft = () => `${plural(run.left / 2, "pair")} left.`;

  /** @param {Pick} picked */
  function onPick({ outcome, cards }) {
    line.dismiss();
    if (outcome === "mismatch") line.flash(mismatchOf(cards, run.rules));
    onChange();

    if (outcome === "match") {
      markLearned(game);
      playSound("pair", HOME_STRAIGHT[run.left / 2] ?? 0);
      if (run.plays.length > 0) announce(`Paired. ${uncoveredBy(cards)}${pairsLeft()}`);
    } else if (outcome === "mismatch") {
      playSound("wrong");
      piles.shake(cards);
    } else {
      playSound("pick", outcome === "held" ? 0 : -5);
      announce(`${cardNames(cards)} ${outcome === "held" ? "held" : "put down"}.`);
    }
  }

  /** @param {string[]} cards */
  function uncoveredBy(cards) {
    const shrunk = run.piles.filter((_, pile) => run.opening[pile].some((card) => cards.includes(card)));
    const uncovered = exposedCards(shrunk);
    return uncovered.length > 0 ? `Uncovered ${cardNames(uncovered)}. ` : "";
  }

  /** @param {string} text */
  function warn(text) {
    if (text) line.flash({ tone: "warn", icon: "info", title: "", text });
    onChange();
  }

  /** @param {ActionName} action */
  async function act(action) {
    if (action === "hint" && !hints) return warn("Hints are off in rated races.");
    if (!run.allows({ action })) return warn(whyNot(action, run));
    if (action === "resign" && !(await confirmResign(alone))) return;
    hand.putDown();
    line.dismiss();
    run.play({ action });
    onChange();
    if (action === "undo" || action === "restart") {
      playSound("back");
      announce(`${action === "undo" ? "Undone" : "Restarted"}. ${pairsLeft()}`);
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
      piles.render();
      tick();
    },

    /** Keeps the notice line up with the clock. */
    tick: () => (run.frozen === was.frozen ? tick() : onChange()),

    readPiles() {
      const exposed = run.piles.flatMap((pile, i) =>
        pile.slice(-1).map((card) => `Pile ${i + 1}, ${cardName(card)}.`),
      );
      announce(exposed.join(" "));
    },
  };
}

/** @param {boolean} alone */
const confirmResign = (alone) =>
  confirmDialog({
    title: "Resign this race?",
    body: alone
      ? "Your run ends here, with the deal not cleared."
      : "Your run ends here, and you are placed by the furthest you got.",
    confirm: "Resign",
    cancel: "Keep racing",
  });
