/** @import { BoardEntry, View } from "../types.js" */
/** @import { Entrant } from "../watch/standings.js" */
/** @import { Replay } from "./replay.js" */
/** @import { OpenRecord } from "./types.js" */
import { soloButton } from "../challenge/solo-button.js";
import { fill, h, setText } from "../dom.js";
import { formatClock, plural } from "../format.js";
import { avatar } from "../people.js";
import { createGallery } from "../watch/gallery.js";
import { rank } from "../watch/standings.js";
import { createBoard } from "./board.js";
import { ghostButton } from "./ghost-button.js";
import { listenToKeys } from "./keys.js";
import { createTimeline } from "./timeline.js";
import { createTransport } from "./transport.js";

/** A tab that was hidden takes up where it left off. */
const LONGEST_FRAME_MS = 250;

/**
 * The replay itself: one racer's board, the others beside it, and the means to move through the race.
 * @param {OpenRecord} record
 * @param {Replay} replay
 * @param {Map<string, Entrant>} entrants in the order of the standings
 * @returns {View}
 */
export function createTheatre(record, replay, entrants) {
  const { raceId, game } = record;
  const life = new AbortController();
  const board = createBoard(replay);
  const timeline = createTimeline(replay, entrants);
  const transport = createTransport(replay);
  const others = createGallery({
    label: "Other racers",
    onChoose(playerId) {
      replay.follow(playerId);
      name.focus({ preventScroll: true });
    },
  });

  const face = h("span", { class: "theatre-face" });
  const name = h("h2", { class: "clip", tabindex: -1 });
  const count = h("span");
  const clock = h("b");
  const playOnLabel = h("span");
  const from = () => ({ from: { raceId, playerId: replay.run.playerId, seq: replay.playableSeq } });
  const playOn = soloButton("primary", game, from, playOnLabel);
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
      ghostButton(record, () => replay.run.playerId),
    ),
    entrants.size > 1 && others.element,
  );

  /** @type {Map<string, BoardEntry>} */
  const boards = new Map();
  let frame = 0;
  let framedAt = 0;

  function render() {
    const { run, seq, playing } = replay;
    const entrant = entrants.get(run.playerId);
    if (entrant && face.dataset.player !== run.playerId) {
      face.dataset.player = run.playerId;
      fill(face, avatar(entrant, record.standings));
      setText(name, entrant.name);
    }
    setText(count, `${seq} of ${plural(run.moves.length, "move")}`);
    setText(clock, formatClock(replay.atMs));
    setText(playOnLabel, run.lostBy(seq) ? "Retry the mistake" : "Play on from here");
    for (const part of [board, timeline, transport]) part.render();
    if (entrants.size > 1) renderOthers();
    if (playing && frame === 0) {
      framedAt = performance.now();
      frame = requestAnimationFrame(onFrame);
    }
  }

  function renderOthers() {
    const progress = new Map(
      replay.runs.map((run) => {
        const seq = run === replay.run ? replay.seq : replay.atMs > 0 ? run.seqAt(replay.atMs) : 0;
        const piles = run.pilesAfter(seq);
        if (boards.get(run.playerId)?.piles !== piles)
          boards.set(run.playerId, { playerId: run.playerId, piles });
        return [run.playerId, run.progressAt(seq, replay.atMs)];
      }),
    );
    const placings = new Map(
      rank([...entrants.values()], (id) => progress.get(id)).map((p) => [p.playerId, p]),
    );
    const rest = replay.runs.flatMap((run) => (run !== replay.run && placings.get(run.playerId)) || []);
    others.update(rest, boards, 0);
  }

  function onFrame() {
    const now = performance.now();
    replay.advance(Math.min(now - framedAt, LONGEST_FRAME_MS));
    framedAt = now;
    frame = replay.playing ? requestAnimationFrame(onFrame) : 0;
  }

  const stop = replay.on("change", render);
  others.reserve(record.opening.piles.map((pile) => pile.length));
  listenToKeys(replay, element, life.signal);
  render();

  return {
    element,
    destroy() {
      life.abort();
      stop();
      cancelAnimationFrame(frame);
      board.destroy();
      others.destroy();
    },
  };
}
