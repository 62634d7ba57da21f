import { Replay } from "../web/js/review/replay.js";
import { piles, remove } from "./table-fixture.js";

export const OPENING = piles("7C 7D | 7H | 7S | AS | KD");

/** Numbers moves written as [atMs, cards left, move]. */
export const log = (...moves) => moves.map(([atMs, left, move], i) => ({ seq: i + 1, atMs, left, ...move }));

const ANN = log([1000, 4, remove("7H", "7D")], [2000, 2, remove("7C", "7S")], [5000, 0, remove("AS", "KD")]);

/** Bo loses the deal, plays on in the same millisecond, is rescued, and clears. */
const BO = log(
  [1500, 4, remove("7H", "7S")],
  [1500, 2, remove("AS", "KD")],
  [3000, 6, { action: "rescue", rescued: { kept: 0 } }],
  [13_000, 4, remove("7H", "7D")],
  [14_000, 2, remove("7C", "7S")],
  [15_000, 0, remove("AS", "KD")],
);

export const MISTAKE = {
  seq: 1,
  play: remove("7H", "7S"),
  better: remove("7H", "7D"),
  costMs: 11_500,
  recoveredSeq: 3,
};

/** Ann wins, Bo follows, and Cy is still there when the race ends at 20 s. */
export function startReplay({ cy = log([4000, 4, remove("AS", "KD")]), durationMs = 20_000 } = {}) {
  const record = {
    durationMs,
    opening: { piles: OPENING },
    standings: [
      { playerId: "ann", state: "cleared", timeMs: 5000 },
      { playerId: "bo", state: "cleared", timeMs: 15_000 },
      { playerId: "cy", state: "timed_out", timeMs: null },
    ],
    runs: Object.entries({ bo: BO, cy, ann: ANN }).map(([playerId, moves]) => ({ playerId, moves })),
  };
  return new Replay(record, [{ playerId: "bo", accuracy: 0.75, mistakes: [MISTAKE] }]);
}
