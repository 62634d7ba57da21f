/** @import { Entrant } from "../watch/standings.js" */
/** @import { Split } from "./gains.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Replay } from "./replay.js" */

import { cardsOf } from "../cards/position.js";
import { capitalise } from "../text/format.js";
import { unitOf } from "../text/tally.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { gains, splits } from "./gains.js";
import { formatSpan } from "./words.js";

/** Racers take cards in different ones, twos and threes, so they are compared over a stretch that holds any play. */
const STRETCH = 4;

/**
 * A bar for each pair or stretch of cards: the time that the winner gained on the followed racer, or on the runner-up.
 * For a run on its own, the time that each took.
 * @param {Replay} replay
 * @param {Map<string, Entrant>} entrants
 * @param {() => void} reveal brings the board into view
 */
export function gainsChart(replay, entrants, reveal) {
  const element = h("section", { class: "gains felt on-felt" });
  const [leader, second] = replay.runs;
  const paired = unitOf(replay.game) === "pair";
  const [size, unit] = paired ? [2, "pair"] : [STRETCH, "four cards"];
  const total = cardsOf(leader.positionAfter(0)).length;
  const count = Math.ceil(total / size);
  /** @param {number} stretch */
  const endOf = (stretch) => (paired ? stretch : Math.min(total, stretch * size));
  /** @param {Split} bar */
  const titleOf = ({ stretch }) =>
    paired ? `pair ${stretch}` : `cards ${(stretch - 1) * size + 1}–${endOf(stretch)}`;
  /** @type {Recording | null} */
  let compared = null;

  /** @param {Recording} run */
  const nameOf = (run) => entrants.get(run.playerId)?.name ?? "";
  /** @param {Recording} run */
  const colourOf = (run) => entrants.get(run.playerId)?.colour;

  /** @param {Recording} rival */
  function draw(rival) {
    const alone = rival === leader;
    const bars = alone ? splits(rival, size) : gains(leader, rival, size);
    element.hidden = leader.milestones(size).length === 0 || bars.length === 0;
    if (element.hidden) return;
    const top = bars.reduce((most, bar) => (bar.ms > most.ms ? bar : most));
    const up = Math.max(1, top.ms);
    const down = Math.max(0, ...bars.map(({ ms }) => -ms));

    /** @param {Split} bar */
    const watch = ({ fromMs }) => {
      replay.follow(rival.playerId);
      replay.goTo(fromMs > 0 ? rival.seqAt(fromMs) : 0);
      reveal();
    };
    /** @param {Split} bar */
    const column = (bar) => {
      const faster = bar.ms < 0 ? rival : leader;
      const amount = formatSpan(Math.abs(bar.ms));
      const props = {
        class: bar.ms < 0 ? "gain down" : "gain",
        title: `${capitalise(titleOf(bar))}: ${alone ? amount : `${nameOf(faster)} gained ${amount}`}`,
        "data-racer": colourOf(faster),
        "--size": Math.abs(bar.ms) / (up + down),
        onclick: () => watch(bar),
      };
      return h("span", props, h("i", null, bar === top && bar.ms > 0 && h("b", null, amount)));
    };

    const summary = summarise(rival, top);
    const ticks = Array.from({ length: count }, (_, i) =>
      h("span", null, (paired ? i === 0 || (i + 1) % 5 === 0 : i % 2 === 0) && endOf(i + 1)),
    );
    fill(
      element,
      h(
        "header",
        null,
        h(
          "div",
          null,
          h("h2", null, alone ? "Where the time went" : `Where ${nameOf(leader)} gained time`),
          h("p", { class: "soft" }, summary),
        ),
        top.ms > 0 && button("small", () => watch(top), icon("eye"), `Go to ${titleOf(top)}`),
      ),
      h(
        "div",
        {
          class: "gains-plot",
          role: "img",
          "aria-label": `Chart by ${unit}. ${summary}`,
          "--bars": count,
          "--zero": down / (up + down),
        },
        h("div", { class: "gains-bars" }, bars.map(column)),
        h("div", { class: "gains-ticks" }, ticks),
      ),
      h(
        "ul",
        { class: "gains-key", "aria-label": "Key" },
        alone
          ? h("li", { "data-racer": colourOf(leader) }, `Time taken to clear each ${unit}`)
          : [leader, rival].map((run) =>
              h(
                "li",
                { "data-racer": colourOf(run) },
                h("bdi", null, nameOf(run)),
                ` faster, ${run === leader ? "above" : "below"} the line`,
              ),
            ),
      ),
    );
  }

  /**
   * @param {Recording} rival
   * @param {Split} top
   */
  function summarise(rival, top) {
    const { ms } = top;
    if (rival === leader) return `${capitalise(titleOf(top))} took longest: ${formatSpan(ms)}.`;
    if (ms <= 0) return `${nameOf(rival)} was no slower on any ${unit}, but stopped short.`;
    return `The biggest gain on ${nameOf(rival)} was ${formatSpan(ms)}, at ${titleOf(top)} of ${endOf(count)}.`;
  }

  function render() {
    const rival = replay.run === leader ? (second ?? leader) : replay.run;
    if (rival !== compared) draw(rival);
    compared = rival;
  }

  replay.on("change", render);
  render();
  return element;
}
