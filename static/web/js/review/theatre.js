/** @import { Setting } from "../cards/layout.js" */
/** @import { View } from "../net/types.js" */
/** @import { Entrant } from "../watch/standings.js" */
/** @import { Replay } from "./replay.js" */
/** @import { OpenRecord } from "./types.js" */
import { soloButton } from "../start/solo-button.js";
import { formatClock, plural } from "../text/format.js";
import { fill, h, setText } from "../ui/dom.js";
import { avatar } from "../ui/people.js";
import { createBoard } from "./board.js";
import { ghostButton } from "./ghost-button.js";
import { listenToKeys } from "./keys.js";
import { createOthers } from "./others.js";
import { createTimeline } from "./timeline.js";
import { createTransport } from "./transport.js";
import { playName } from "./words.js";

/** A tab that was hidden takes up where it left off. */
const LONGEST_FRAME_MS = 250;

/**
 * The replay itself: one racer's board, the others beside it, and the means to move through the race.
 * @param {OpenRecord} record
 * @param {Replay} replay
 * @param {Map<string, Entrant>} entrants in the order of the standings
 * @param {Setting} setting
 * @returns {View}
 */
export function createTheatre(record, replay, entrants, setting) {
  const life = new AbortController();
  const board = createBoard(replay, setting);
  const timeline = createTimeline(replay, entrants);
  const transport = createTransport(replay);

  const face = h("span", { class: "theatre-face" });
  const name = h("h2", { class: "clip", tabindex: -1, translate: "no" });
  const count = h("span");
  const clock = h("b");
  const playOnLabel = h("span");
  const from = () => ({ from: { ...replay.run.source, seq: replay.playableSeq } });
  const playOn = soloButton("primary", record.game, from, playOnLabel);
  playOn.title = "Practise this position yourself. It is unranked.";
  const element = h(
    "section",
    { class: "theatre felt on-felt", "aria-label": "Replay", "data-alone": entrants.size === 1 },
    h("div", { class: "theatre-who" }, face, name, h("p", { class: "soft" }, count, " ", clock)),
    board.element,
    board.caption,
    timeline.element,
    transport.element,
    h(
      "div",
      { class: "theatre-actions" },
      playOn,
      ghostButton(record, () => replay.run.source),
    ),
    entrants.size > 1 && drawOthers(),
  );

  let frame = 0;
  let framedAt = 0;

  function render() {
    const { run, seq, playing, continued, line } = replay;
    const entrant = entrants.get(run.playerId);
    if (entrant && face.dataset.player !== run.playerId) {
      face.dataset.player = run.playerId;
      fill(face, avatar(run.standing, record.standings));
      setText(name, entrant.name);
    }
    const [done, all] =
      continued === null
        ? [seq, plural(run.moves.length, "move")]
        : [continued, plural(line.length, playName(replay.game))];
    setText(count, `${done} of ${all}`);
    setText(clock, formatClock(replay.atMs));
    const onward = continued === null ? "Play on from here" : "Try it yourself";
    setText(playOnLabel, run.lostBy(seq) ? "Retry the mistake" : onward);
    for (const part of [board, timeline, transport]) part.render();
    if (playing && frame === 0) {
      framedAt = performance.now();
      frame = requestAnimationFrame(onFrame);
    }
  }

  function drawOthers() {
    const others = createOthers(replay, entrants, setting, (playerId) => {
      replay.follow(playerId);
      name.focus({ preventScroll: true });
    });
    life.signal.addEventListener("abort", others.destroy);
    return others.element;
  }

  function onFrame() {
    const now = performance.now();
    replay.advance(Math.min(now - framedAt, LONGEST_FRAME_MS));
    framedAt = now;
    frame = replay.playing ? requestAnimationFrame(onFrame) : 0;
  }

  const stop = replay.on("change", render);
  listenToKeys(replay, element, life.signal);
  render();

  return {
    element,
    destroy() {
      life.abort();
      stop();
      cancelAnimationFrame(frame);
      board.destroy();
    },
  };
}
