/** @import { Mechanics, Play, Position } from "../net/types.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Continuation } from "./types.js" */
import { cardNames } from "../cards/names.js";
import { formatClock, formatLimit, formatTime } from "../text/format.js";
import { amountOf, unitOf } from "../text/tally.js";

/**
 * A length of time: "4.2 s", "1:07". The unit never wraps away from its number.
 * @param {number} ms
 */
export const formatSpan = (ms) => (ms < 60_000 ? `${(ms / 1000).toFixed(1)}\u00a0s` : formatClock(ms));

/**
 * A run with a mistake in it is never rounded up to perfect.
 * @param {number | null} accuracy
 */
export const formatAccuracy = (accuracy) =>
  accuracy === null ? "–" : `${Math.min(Math.round(accuracy * 100), accuracy < 1 ? 99 : 100)}%`;

/**
 * What a draw from a position is called.
 * @param {Position} position
 * @param {Mechanics} rules
 */
export const drawName = ({ stock }, rules) =>
  rules.stockRule === "piles" ? "Deal" : stock?.length ? "Draw" : "Redeal";

/**
 * What a game's plays are called.
 * @param {string} game
 */
export const playName = (game) => (unitOf(game) === "pair" ? "pair" : "play");

/** @param {Play} play a removal or a shift */
const objectOf = ({ cards = [], to }) =>
  `the ${cardNames(cards)}${typeof to === "number" ? ` to pile ${to + 1}` : ""}`;

/** @param {Continuation} continuation */
export const startOf = ({ seq }) => (seq === 0 ? "the opening" : `move ${seq}`);

/**
 * The continuation's next play.
 * @param {Replay} replay
 */
export function advise({ better, position, rules }) {
  if (!better) return "That clears the deal.";
  if (better.action === "draw") return `${drawName(position, rules)}.`;
  if (better.action === "shift") return `Move ${objectOf(better)}.`;
  return `${better.cards?.length === 2 ? "Pair" : "Take"} ${objectOf(better)}.`;
}

/**
 * What the followed racer has just done.
 * @param {Replay} replay
 */
export function narrate({ run, seq, atMs, game, rules }) {
  const { state, timeMs, left } = run.progressAt(seq, atMs);
  const { absent, startDelayS } = run.standing;
  if (absent) return "Was not there for this race.";
  if (timeMs !== null) return `Cleared in ${formatTime(timeMs)}.`;
  if (state !== "racing") {
    return `${state === "resigned" ? "Resigned" : "Out of time"} with ${amountOf(game, left)} left.`;
  }
  const move = run.moves[seq - 1];
  const before = run.positionAfter(Math.max(0, seq - 1));
  const draw = drawName(before, rules);
  switch (move?.action) {
    case "remove":
      return `${move.cards?.length === 2 ? "Paired" : "Took"} ${objectOf(move)}.`;
    case "shift":
      return `Moved ${objectOf(move)}.`;
    case "draw":
      if (draw === "Draw") return `Drew the ${cardNames(before.stock?.slice(-1) ?? [])}.`;
      return draw === "Deal" ? "Dealt a card to each pile." : "Turned the waste over for another pass.";
    case "undo":
      return `Took back a ${playName(game)}.`;
    case "restart":
      return "Went back to the opening.";
    case "hint":
      if (move.hint?.winnable === false) return "A hint said that the deal was lost.";
      if (!move.hint?.winnable) return "A hint could not tell whether the deal was lost.";
      if (move.hint.action === "draw") return `A hint said to ${draw.toLowerCase()}.`;
      return `A hint ${move.hint.action === "shift" ? "said to move" : "named"} ${objectOf(move.hint)}.`;
    case "rescue":
      return "Was rescued from the dead end.";
    default:
      return startDelayS ? `Waited ${formatLimit(startDelayS)} for these cards.` : "The cards as dealt.";
  }
}
