/** @import { Setting } from "../cards/layout.js" */
/** @import { BoardEntry, View } from "../net/types.js" */
/** @import { Entrant } from "../watch/standings.js" */
/** @import { Replay } from "./replay.js" */
import { createGallery } from "../watch/gallery.js";
import { rank } from "../watch/standings.js";

/**
 * The boards of the racers who are not being followed, as they stood at the same time.
 * @param {Replay} replay
 * @param {Map<string, Entrant>} entrants
 * @param {Setting} setting
 * @param {(playerId: string) => void} onChoose
 * @returns {View}
 */
export function createOthers(replay, entrants, setting, onChoose) {
  const gallery = createGallery(setting, { label: "Other racers", onChoose });
  /** @type {Map<string, BoardEntry>} */
  const boards = new Map();

  function render() {
    const progress = new Map(
      replay.runs.map((run) => {
        const seq = run === replay.run ? replay.seq : replay.atMs > 0 ? run.seqAt(replay.atMs) : 0;
        const position = run.positionAfter(seq);
        if (boards.get(run.playerId)?.piles !== position.piles)
          boards.set(run.playerId, { playerId: run.playerId, ...position });
        // The gallery's clock stands at zero.
        const startsAt = 1000 * (run.standing.startDelayS ?? 0) - replay.atMs;
        return [run.playerId, { ...run.progressAt(seq, replay.atMs), startsAt }];
      }),
    );
    const placings = new Map(
      rank([...entrants.values()], (id) => progress.get(id)).map((p) => [p.playerId, p]),
    );
    const rest = replay.runs.flatMap((run) => (run !== replay.run && placings.get(run.playerId)) || []);
    gallery.update(rest, boards, 0);
  }

  const stop = replay.on("change", render);
  gallery.reserve(replay.run.positionAfter(0));
  render();

  return {
    element: gallery.element,
    destroy() {
      stop();
      gallery.destroy();
    },
  };
}
