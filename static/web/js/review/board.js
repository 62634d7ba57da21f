/** @import { Setting } from "../cards/layout.js" */
/** @import { Play, Position } from "../net/types.js" */
/** @import { Replay } from "./replay.js" */
import { cardName } from "../cards/names.js";
import { shapeFor } from "../cards/places.js";
import { cardsOf, freeCards } from "../cards/position.js";
import { Tableau } from "../cards/tableau.js";
import { fill, h } from "../ui/dom.js";
import { comparison } from "./comparison.js";
import { advise, formatSpan, narrate, startOf } from "./words.js";

/**
 * The cards of the racer being followed, and a caption that says what is happening to them.
 * @param {Replay} replay
 * @param {Setting} setting
 */
export function createBoard(replay, setting) {
  const tableau = new Tableau(setting);
  tableau.reserve(shapeFor(replay.run.positionAfter(0), setting.rules));
  tableau.element.setAttribute("role", "img");
  const caption = h("div", { class: "caption", role: "status" });
  /** @type {Position | null} */
  let drawn = null;
  /** @type {Play | undefined} */
  let advised;
  let said = "";

  function drawCards() {
    const { position, coming, better } = replay;
    if (position === drawn && better === advised) return;
    [drawn, advised] = [position, better];
    tableau.show(position);
    tableau.markPlay("played", coming?.play);
    tableau.markPlay("better", better);
    const exposed = freeCards(position, setting.rules).map(cardName).join(", ");
    const label = [`Exposed cards: ${exposed || "none"}`, tableau.furniture?.describe()]
      .filter(Boolean)
      .join(". ");
    tableau.element.setAttribute("aria-label", cardsOf(position).length > 0 ? label : "No cards left");
  }

  function drawCaption() {
    const { run, seq, coming, playing, continued } = replay;
    // A screen reader hears each step, and would be swamped by playback.
    caption.setAttribute("aria-live", playing ? "off" : "polite");
    const continuation = continued !== null && run.continuation;
    const story = continuation ? advise(replay) : narrate(replay);
    const key = `${run.playerId} ${seq} ${continued} ${story}`;
    if (key === said) return;
    said = key;

    const lost = run.lostBy(seq);
    caption.dataset.tone = coming ? "mistake" : lost ? "lost" : "plain";
    if (coming) {
      const cost = coming.recoveredSeq === null ? "Never undone." : `It cost ${formatSpan(coming.costMs)}.`;
      fill(
        caption,
        h("p", null, h("b", null, `Move ${coming.seq} loses the deal`), " ", h("span", null, cost)),
        comparison(coming, replay),
      );
    } else {
      const lead = continuation
        ? `A way to clear, from ${startOf(continuation)}`
        : lost && `Lost since move ${lost.seq}`;
      fill(caption, h("p", null, lead && h("b", null, lead), " ", h("span", null, story)));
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
