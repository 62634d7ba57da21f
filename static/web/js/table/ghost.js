/** @import { LoggedMove, Progress, RunState } from "../net/types.js" */
import { DECK_SIZE } from "../watch/standings.js";

/** Ghosts take this id, since a player may race their own. */
export const GHOST_ID = "ghost";

/** How long a run that never cleared is taken to have lasted, when nothing says. */
const USUAL_RUN_MS = 120_000;

/**
 * Where a past run stood at a time. Without its moves it keeps an even pace to the same end.
 * @param {{ state: RunState, bestLeft: number, timeMs: number | null }} ghost
 * @param {Pick<LoggedMove, "atMs" | "left">[] | null} moves
 * @param {number} elapsedMs
 * @returns {Pick<Progress, "left" | "bestLeft" | "state" | "timeMs">}
 */
export function ghostAt(ghost, moves, elapsedMs) {
  const log = moves ?? evenPace(ghost);
  const lefts = log.filter(({ atMs }) => atMs <= elapsedMs).map(({ left }) => left);
  const over = elapsedMs >= (log.at(-1)?.atMs ?? 0);
  return {
    left: lefts.at(-1) ?? DECK_SIZE,
    bestLeft: Math.min(DECK_SIZE, ...lefts),
    state: over ? ghost.state : "racing",
    timeMs: over ? ghost.timeMs : null,
  };
}

/** @param {{ bestLeft: number, timeMs: number | null }} ghost */
function evenPace({ bestLeft, timeMs }) {
  const pairs = Math.ceil((DECK_SIZE - bestLeft) / 2);
  return Array.from({ length: pairs }, (_, i) => ({
    atMs: ((timeMs ?? USUAL_RUN_MS) * (i + 1)) / pairs,
    left: Math.max(bestLeft, DECK_SIZE - 2 * (i + 1)),
  }));
}
