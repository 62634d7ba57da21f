/** @import { Entrant } from "../watch/standings.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Replay } from "./replay.js" */

import { formatClock } from "../text/format.js";
import { fill, h } from "../ui/dom.js";
import { racerName } from "../watch/racer-name.js";
import { formatSpan } from "./words.js";

const MOST_LANES = 8;
/** With more lanes than this, a small screen gives a name and mistakes only to the followed one. */
const FEW_LANES = 4;
const NOTCHES = 1000;
/** A press that strays less than this is still a tap. */
const DRAG_PX = 6;

/**
 * The runs side by side, with their mistakes, under one scrubber. A crowd shows its leaders and the followed run.
 * @param {Replay} replay
 * @param {Map<string, Entrant>} entrants
 */
export function createTimeline(replay, entrants) {
  const { scale } = replay;
  const lanes = h("div", { class: "reels", "aria-hidden": true, "data-many": entrants.size > FEW_LANES });
  /** @type {HTMLInputElement} */
  const scrubber = h("input", {
    type: "range",
    max: NOTCHES,
    "aria-label": "Moment in the race",
    oninput: () => scrubTo(scrubber.valueAsNumber / NOTCHES),
  });
  const element = h("div", { class: "timeline" }, scrubber, lanes);
  /** @type {Recording | null} */
  let followed = null;

  /** @param {number} share of the timeline */
  function scrubTo(share) {
    replay.pause();
    replay.seek(scale.timeAt(share * scale.length));
  }

  /** @param {Recording} run */
  function lane(run) {
    const entrant = entrants.get(run.playerId);
    const follow = () => replay.follow(run.playerId);
    // The list of mistakes and the transport do the same for a keyboard.
    const marks = run.mistakes.map((mistake) => {
      const atMs = run.timeOf(mistake.seq);
      const span = { "--from": scale.shareOf(atMs), "--to": scale.shareOf(atMs + mistake.costMs) };
      const title = `Mistake at move ${mistake.seq}, which cost ${formatSpan(mistake.costMs)}`;
      const show = () => {
        follow();
        replay.show(mistake);
      };
      return h("span", { class: "reel-loss", ...span }, diamond(title, show, scrubTo));
    });
    return h(
      "div",
      {
        class: run === replay.run ? "reel followed" : "reel",
        "data-racer": entrant?.colour,
        "data-ghost": Boolean(run.standing.ghost),
      },
      h(
        "span",
        { class: "racer-name", title: entrant?.name, onclick: follow },
        racerName(entrant?.name ?? ""),
      ),
      h(
        "span",
        {
          class: "reel-rail",
          "--from": scale.shareOf(1000 * (run.standing.startDelayS ?? 0)),
          "--to": scale.shareOf(run.endMs),
          "data-state": run.standing.state,
        },
        marks,
      ),
    );
  }

  return {
    element,

    render() {
      const { run, runs, atMs, seq } = replay;
      if (run !== followed) {
        followed = run;
        const leaders = runs.slice(0, MOST_LANES);
        fill(lanes, (leaders.includes(run) ? leaders : [...leaders.slice(0, -1), run]).map(lane));
      }
      const share = scale.shareOf(atMs);
      scrubber.valueAsNumber = Math.round(share * NOTCHES);
      scrubber.setAttribute("aria-valuetext", `${formatClock(atMs)}, move ${seq} of ${run.moves.length}`);
      element.style.setProperty("--now", String(share));
    },
  };
}

/**
 * A mistake's mark. It lies over the scrubber, so it has to scrub for a drag that begins on it.
 * @param {string} title
 * @param {() => void} onTap
 * @param {(share: number) => void} onDrag
 */
function diamond(title, onTap, onDrag) {
  let pressedX = 0;
  let dragged = false;
  const element = h("i", { class: "reel-mark", title });
  element.addEventListener("pointerdown", (event) => {
    // Or a mouse would select the text that it passes.
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    [pressedX, dragged] = [event.clientX, false];
  });
  element.addEventListener("pointermove", ({ pointerId, clientX }) => {
    if (!element.hasPointerCapture(pointerId)) return;
    dragged ||= Math.abs(clientX - pressedX) >= DRAG_PX;
    const rail = element.closest(".reel-rail")?.getBoundingClientRect();
    if (dragged && rail) onDrag((clientX - rail.left) / rail.width);
  });
  element.addEventListener("click", () => dragged || onTap());
  return element;
}
