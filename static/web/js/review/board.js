/** @import { Piles } from "../types.js" */
/** @import { Replay } from "./replay.js" */
import { cardName } from "../cards/names.js";
import { Tableau } from "../cards/tableau.js";
import { fill, h } from "../dom.js";
import { exposedCards } from "../table/position.js";
import { comparison } from "./comparison.js";
import { formatSpan, narrate } from "./words.js";

/**
 * The cards of the racer being followed, and a caption that says what is happening to them.
 * @param {Replay} replay
 */
export function createBoard(replay) {
  const tableau = new Tableau();
  tableau.reserve(replay.run.pilesAfter(0).map((pile) => pile.length));
  tableau.element.setAttribute("role", "img");
  const caption = h("div", { class: "caption", role: "status" });
  /** @type {Piles | null} */
  let drawn = null;
  let said = "";

  function drawCards() {
    const { run, seq, coming } = replay;
    const piles = run.pilesAfter(seq);
    if (piles === drawn) return;
    drawn = piles;
    tableau.show(piles);
    tableau.mark("played", coming?.play.cards ?? []);
    tableau.mark("better", coming?.better.cards ?? []);
    const exposed = exposedCards(piles).map(cardName).join(", ");
    tableau.element.setAttribute("aria-label", exposed ? `Exposed cards: ${exposed}` : "No cards left");
  }

  function drawCaption() {
    const { run, seq, atMs, coming, playing } = replay;
    // A screen reader hears each step, and would be swamped by playback.
    caption.setAttribute("aria-live", playing ? "off" : "polite");
    const story = narrate(run, seq, atMs);
    const key = `${run.playerId} ${seq} ${story}`;
    if (key === said) return;
    said = key;

    const lost = run.lostBy(seq);
    caption.dataset.tone = coming ? "mistake" : lost ? "lost" : "plain";
    if (coming) {
      const cost = coming.recoveredSeq === null ? "Never undone." : `It cost ${formatSpan(coming.costMs)}.`;
      fill(
        caption,
        h("p", null, h("b", null, `Move ${coming.seq} loses the deal`), " ", h("span", null, cost)),
        comparison(coming),
      );
    } else {
      fill(
        caption,
        h("p", null, lost && h("b", null, `Lost since move ${lost.seq}`), " ", h("span", null, story)),
      );
    }
  }

  return {
    element: tableau.element,
    caption,

    render() {
      drawCards();
      drawCaption();
    },

    destroy: () => tableau.destroy(),
  };
}
